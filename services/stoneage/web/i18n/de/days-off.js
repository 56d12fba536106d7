/** @param {string | number} time @param {Intl.DateTimeFormatOptions} form */
const spelt = (time, form = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(time).toLocaleString("de", form);

/** @type {typeof import("../en/days-off.js").daysOff} */
export const daysOff = {
  title: "Freie Tage",
  intro:
    "Sie halten deine Zeit in Spielen ohne Uhr oder mit mindestens einer Stunde je Entscheidung an, sofern das Spiel sie nicht ausschließt. Die anderen sehen, bis wann du weg bist. Ziehen kannst du trotzdem.",
  left: (left, allowance) => `Übrige Tage: ${left} von ${allowance} in je 365 Tagen.`,
  length: "Ab jetzt, für",
  take: "Freinehmen",
  end: "Freie Tage beenden",
  youAreAway: (until) => `Du hast frei bis ${spelt(until)}.`,
  away: (who, until) => `${who} hat frei bis ${spelt(until)}.`,
  tag: (until) => `frei bis ${spelt(until, { month: "numeric", day: "numeric" })}`,
  over: (who) => `Die freien Tage von ${who} sind vorbei.`,
  allow: "Freie Tage halten die Uhr an",
  ruledOut: "Freie Tage halten in diesem Spiel keine Uhr an.",
};
