/** @typedef {{op: "add" | "remove" | "replace", path: string, value?: unknown}} Change */

/**
 * Applies the `add`, `remove` and `replace` of a JSON Patch (RFC 6902) to a copy of a document.
 * @template {object} Document
 * @param {Document} document @param {Change[]} changes
 * @returns {Document | null} null if the patch does not fit the document
 */
export function patched(document, changes) {
  const root = { document: structuredClone(document) };
  for (const { op, path, value } of changes) {
    const names = `document${path}`
      .split("/")
      .map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = /** @type {string} */ (names.pop());
    const parent = names.reduce(member, root);
    if (!isContainer(parent) || (op !== "add" && !Object.hasOwn(parent, last))) return null;
    if (Array.isArray(parent)) {
      if (!(Number(last) <= parent.length)) return null;
      parent.splice(Number(last), op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
    } else if (op === "remove") {
      delete parent[last];
    } else {
      parent[last] = value;
    }
  }
  return root.document;
}

/** @param {any} value @param {string} name @returns {any} */
function member(value, name) {
  return isContainer(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

/** @param {unknown} value @returns {value is Record<string, any>} */
function isContainer(value) {
  return typeof value === "object" && value !== null;
}
