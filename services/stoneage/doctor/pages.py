"""Whether a browser would get the page with its files, and whether invitations lead here."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from stoneage.doctor.remote import Fault, Remote
from stoneage.network.addresses import plainly_private
from stoneage.preflight.findings import Finding

MAX_FILES = 40


class _Links(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.base: str | None = None
        self.files: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        target = dict(attrs).get("src" if tag == "script" else "href")
        if tag == "base":
            self.base = target
        elif tag in ("link", "script") and target and not urlsplit(target).scheme:
            self.files.append(target)


def check_page(remote: Remote) -> Finding:
    count = _load(remote, f"{remote.url}/")
    _load(remote, f"{remote.url}/games/any", most_files=1)
    return Finding("ok", "page", f"the page loads, with {count} of its files")


def check_public_url(remote: Remote, public_url: str | None, game: str) -> Finding:
    """Only this server knows the game, so finding it there shows that it is the same one."""
    if not public_url:
        return Finding("ok", "public URL", "invitations use the address in the player's browser")
    remedy = f"set STONEAGE_PUBLIC_URL to the address that players use, such as {remote.url}"
    if plainly_private(public_url) and not plainly_private(remote.url):
        raise Fault(f"invitations lead to {public_url}, which is a private address", remedy)
    try:
        answer = remote.send("GET", f"{public_url}/v1/games/{game}", follow_redirects=True)
        if answer.status == 404:
            raise Fault("a game of this server is not found there", remedy)
        answer.json()
        _load(remote, f"{public_url}/games/{game}", most_files=1)
    except Fault as fault:
        raise Fault(f"invitations lead to {public_url}, but {fault.problem}", remedy) from None
    return Finding("ok", "public URL", f"invitations lead to {public_url}, which is this server")


def check_metrics(remote: Remote) -> Finding | None:
    """For an address that strangers can reach."""
    answer = remote.get("/metrics")
    if answer.status != 200 or b"stoneage_" not in answer.body:
        return None
    return Finding("warning", "metrics", f"anyone can read {answer.url}", "let the proxy refuse it")


def _load(remote: Remote, url: str, most_files: int = MAX_FILES) -> int:
    page = remote.send("GET", url, follow_redirects=True)
    if page.status != 200:
        raise page.fault()
    links = _Links(page.body.decode(errors="replace"))
    if links.base is None or not links.files:
        raise Fault(f"{url} is another program's page", "let the proxy pass this path on")
    base, prefix = urljoin(url, links.base), urlsplit(remote.url).path
    files = [urljoin(base, file) for file in links.files[:most_files]]
    for needed in (*files, urljoin(base, "v1/server")):
        answer = remote.send("GET", needed, follow_redirects=True)
        # Some proxies answer any path that they do not know with a page of their own.
        if answer.status == 200 and answer.media_type != "text/html":
            continue
        if urlsplit(base).path.rstrip("/") == prefix:
            remedy = f"let the proxy pass all that is below {prefix}/ on to the gateway"
        else:
            remedy = (
                f"set STONEAGE_PATH_PREFIX={prefix}" if prefix else "unset STONEAGE_PATH_PREFIX"
            )
        got = "another page" if answer.status == 200 else answer.status
        raise Fault(f"the page needs {needed}, and gets {got}", remedy)
    return len(files)
