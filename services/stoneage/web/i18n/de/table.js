import { plural } from "../format.js";
import { list } from "./game.js";

/** @type {typeof import("../en/table.js").table} */
export const table = {
  landscape: "Das Tal und das Dorf",
  tribes: "Stämme",
  log: "Was geschah",
  wholeLog: "Das ganze bisherige Spiel",
  closed: "Nicht verfügbar.",
  you: "du",
  here: "hier",
  watching: "Du schaust zu",
  firstPlayer: "Startspieler",
  yourTurn: "Du bist am Zug",
  yourTurnNamed: (name) => `${name}, du bist am Zug.`,
  turnOf: (name) => `${name} ist am Zug`,
  statuses: {
    waiting: "Warten auf Mitspieler",
    playing: "Das Spiel läuft",
    finished: "Spiel beendet",
    aborted: "Spiel abgebrochen",
  },
  lastRound: {
    possible: "Diese Runde kann die letzte sein.",
    certain: "Dies ist die letzte Runde.",
  },
  left: (count) => `noch ${count}`,
  inDeck: (count) => `${count} im Stapel`,
  atHome: (home, people) => `Personen: ${people}, davon ${home} nicht auf dem Plan`,
  unseen: "Ungesehene Karten",
  unseenNote: (deck) =>
    `Im Stapel liegen ${deck} davon; die Reihenfolge kennt niemand. Die übrigen liegen verdeckt.`,
  outlook: (total) => `gesamt ${total}`,
  ifEndedNow: "Wenn das Spiel jetzt endete",
  noneYet: "Noch keine.",
  faceDownNote: "Ohne die verdeckte Karte.",
  peek: "Die verdeckte Karte ansehen",
  watchLink: "Link zum Zuschauen",
  otherDevice: "Auf einem anderen Gerät weiterspielen",
  seatLink: (name) => `Wer diesen Link hat, spielt als ${name}`,
  resign: [
    "Aufgeben",
    (name) => `Ein Bot spielt weiter, und ${name} landet hinter allen, die bleiben.`,
  ],
  abort: ["Spiel abbrechen", () => "Das Spiel endet für alle, ohne Ergebnis."],
  resigned: "aufgegeben",
  forfeited: "ausgeschieden",
  standInTag: "vertreten",
  standIn: "Ein Bot hat deinen Platz übernommen. Spielt er am Ende noch, scheidest du aus.",
  missedTag: (count) => `${count} versäumt`,
  missed: (count) =>
    `Deine Zeit lief ab, und ein Bot hat ${plural(count, "Zug", "Züge")} für dich gemacht.`,
  comeBack: "Ich bin zurück",
  paused: "Die Uhr ist angehalten.",
  fromBank: "Zusatz",
  bank: (time) => `Restliche Zusatzzeit: ${time}`,
  deadline: (time) => `Ein Bot zieht am ${time}`,
  finalScores: "Endstand",
  winners(names) {
    if (names.length === 1) return `${names[0]} gewinnt!`;
    return names.length ? `${list(names)} teilen sich den Sieg!` : "Niemand gewinnt.";
  },
  rank: (rank) => `${rank}.`,
  startingPoints: "davon zu Beginn",
  byRound: "Punkte nach Runden",
  end: "Ende",
  rematch: "Revanche",
};
