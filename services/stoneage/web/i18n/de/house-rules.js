import { list, points, signed } from "./game.js";

/** @type {typeof import("../en/house-rules.js").houseRules} */
export const houseRules = {
  byName: {
    starvation_per_food: {
      label: "Minuspunkte je fehlender Nahrung",
      unset: "10 insgesamt",
      describe: (each) => `Hungern kostet ${points(each)} je fehlender Nahrung.`,
      passages: (each) => ({ starvation: `verlierst ${points(each)} je fehlender Nahrung` }),
    },
    must_feed: {
      label: "Wer zahlen kann, darf nicht hungern",
      describe: () => "Wer mit seinen Rohstoffen zahlen kann, darf nicht hungern.",
      passages: () => ({
        mayStarve: "Reichen deine Rohstoffe, musst du zahlen; eine Karte musst du nicht einlösen.",
      }),
    },
    starting_points: {
      label: "Startpunkte",
      describe: (/** @type {number[]} */ bySeat, name) =>
        `Startpunkte: ${list(bySeat.flatMap((each, seat) => (each ? `${signed(each)} für ${name(seat)}` : []))) || "keine"}.`,
    },
    first_player: {
      label: "Startspieler",
      unset: "Wird ausgelost",
      describe: (seat, name) => `${name(seat)} beginnt die erste Runde.`,
    },
  },
  title: "Hausregeln",
  chosen: (count) => `Hausregeln (${count} gewählt)`,
  inThisGame: "Dieses Spiel weicht von der Spielregel ab. Die Regeln unten berücksichtigen das.",
  onOffer: "Wer ein Spiel eröffnet, darf in diesen Punkten von der Spielregel abweichen:",
};
