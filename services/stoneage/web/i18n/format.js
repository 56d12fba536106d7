// The types of messages, and the formatting helpers that all languages share.

/**
 * @typedef {Record<string, string>} Names
 * @typedef {(count: number) => string} Counted
 * @typedef {(name: string) => string} Named
 * @typedef {(event: import("../types.js").GameEvent, who: string,
 *   name: (seat: number) => string) => string} LogLine
 */

/**
 * The parts of the rules help that a house rule can replace.
 * @typedef {{starvation: string, mayStarve: string}} Passages
 */

/**
 * @typedef {object} HouseRuleMessages
 * @property {string} label of its field in the form
 * @property {string} [unset] what holds while a number or a seat is not chosen
 * @property {(value: any, name: (seat: number) => string) => string} describe one sentence
 * @property {(value: any) => Partial<Passages>} [passages] what it changes in the rules help
 */

/** @param {string} language */
export function formatters(language) {
  // Made on first use, since loading a language's formats would delay the first view.
  /** @type {Intl.ListFormat | undefined} */
  let lists;
  /** @type {Intl.NumberFormat | undefined} */
  let decimals;
  const oneDigit = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  /** @type {[string, number][]} */
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ];
  return {
    /** @param {(string | number)[]} items */
    list(items) {
      lists ??= new Intl.ListFormat(language);
      return lists.format(items.map(String));
    },
    /** @param {number} number */
    decimal(number) {
      decimals ??= new Intl.NumberFormat(language, oneDigit);
      return decimals.format(number);
    },
    /** @param {number} number */
    signed: (number) => (number < 0 ? `−${-number}` : `+${number}`),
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
  return `${count < 0 ? "−" : ""}${Math.abs(count)} ${Math.abs(count) === 1 ? one : many}`;
}
