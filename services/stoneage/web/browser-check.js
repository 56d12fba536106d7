// Shows a notice in a browser that is too old for the client. Such a browser may not even parse
// the modules, so this is a classic script in old syntax, with no arrow functions and no `?.`.
// It tests the newest features that the client uses; docs/playing.md lists them.

if (
  !(
    "toSorted" in Array.prototype &&
    "inert" in HTMLElement.prototype &&
    "AbortSignal" in window &&
    "timeout" in AbortSignal &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("width", "1cqw") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)")
  )
) {
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).removeAttribute("hidden");
}
