/** @param {string | number} time */
const moment = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

export const daysOff = {
  title: "Days off",
  intro:
    "They stop your time in games with no clock, or with an hour or more for each decision, unless the game rules them out. The others see until when you are away. You can still move.",
  /** @param {number} left @param {number} allowance */
  left: (left, allowance) => `Days left: ${left} of ${allowance} in any 365 days.`,
  length: "Starting now, for",
  take: "Take days off",
  end: "End my days off",
  /** @param {string} until */
  youAreAway: (until) => `You are away until ${moment(until)}.`,
  /** @param {string} who @param {string | number} until */
  away: (who, until) => `${who} has days off until ${moment(until)}.`,
  /** @param {string} until */
  tag: (until) =>
    `away until ${new Date(until).toLocaleDateString("en", { month: "short", day: "numeric" })}`,
  /** @type {import("../format.js").Named} */
  over: (who) => `The days off of ${who} are over.`,
  allow: "Days off stop a player's clock",
  ruledOut: "Days off do not stop the clocks in this game.",
};
