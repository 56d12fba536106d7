// Asks for the view behind a seat's link while the rest of the client is still loading, which saves
// a slow link one round trip. It is no module, since a browser may put those off. The game session
// takes the answer, and asks for itself where there is none.

{
  const id = location.pathname.match(/\/games\/([\w-]+)\/?$/)?.[1];
  const token = location.hash.match(/^#token=([\w-]+)/)?.[1];
  if (id && token) {
    const view = fetch(`v1/games/${id}`, { headers: { Authorization: `Bearer ${token}` } })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    Object.assign(window, { headStart: { token, view } });
    // A browser takes a while to load its locales, and just now it only waits for the network.
    setTimeout(() => new Intl.ListFormat());
  }
}
