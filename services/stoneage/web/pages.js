// The pages beside the lobby and the table. `gateway/routes/pages.py` lists their addresses too.

/**
 * Each page's address, and its element, whose `input` is what the pattern's groups matched.
 * @type {[RegExp, string][]}
 */
export const PAGES = [];
