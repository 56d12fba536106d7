// The types of messages, and the formatting helpers that all languages share.

/**
 * @typedef {Record<string, string>} Names
 * @typedef {(count: number) => string} Counted
 * @typedef {(name: string) => string} Named
 * @typedef {(event: import("../types.js").GameEvent, who: string,
 *   name: (seat: number) => string) => string} LogLine
 */

/** @param {string} language */
export function formatters(language) {
  const lists = new Intl.ListFormat(language);
  const decimals = new Intl.NumberFormat(language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  /** @type {[string, number][]} */
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ];
  return {
    /** @param {(string | number)[]} items */
    list: (items) => lists.format(items.map(String)),
    /** @param {number} number */
    decimal: (number) => decimals.format(number),
    /** @param {number} seconds */
    span(seconds) {
      const [unit, size] = units.find(([, each]) => seconds % each === 0) ?? ["second", 1];
      return (seconds / size).toLocaleString(language, {
        style: "unit",
        unit,
        unitDisplay: "long",
      });
    },
  };
}

/** @param {number} count @param {string} one @param {string} many */
export function plural(count, one, many) {
  return `${count} ${Math.abs(count) === 1 ? one : many}`;
}
