import { plural } from "../format.js";
import { list } from "./game.js";

/** @type {typeof import("../en/table.js").table} */
export const table = {
  landscape: "Das Tal und das Dorf",
  tribes: "Stämme",
  log: "Was geschah",
  logLoading: "Lade, was bisher geschah …",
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
  resign: "Aufgeben",
  botPlaysOn: (name) => `Ein Bot spielt weiter, und ${name} landet hinter allen, die bleiben.`,
  endsWith: (name) => `Das Spiel endet sofort, und ${name} gewinnt.`,
  endsWithoutWinner: "Das Spiel endet sofort, und niemand gewinnt.",
  abort: "Spiel abbrechen",
  abortNote: "Das Spiel endet für alle, ohne Ergebnis.",
  leave: "Tisch verlassen",
  leaveNote: "Dein Platz wird wieder frei, und der Tisch wartet weiter.",
  gameWaits: "Das Spiel wartet",
  allAway:
    "Alle haben ihren letzten Zug versäumt. Das Spiel wartet eine Weile, ob jemand zurückkommt.",
  botMoves: (count) =>
    `Bots haben ${count} deiner Züge gemacht. Bei mehr als einem Drittel scheidest du aus.`,
  forfeitedBy: {
    resigning: (name) => `${name} scheidet durch Aufgabe aus.`,
    absence: (name) => `${name} war zu lange fort und scheidet aus.`,
    standIn: (name) => `${name} scheidet aus, weil am Ende ein Bot den Platz hielt.`,
    botMoves: (name, count) =>
      `${name} scheidet aus, weil Bots ${count} Züge gemacht haben: über ein Drittel.`,
  },
  olderClockRules:
    "Sind deine Zeit und deine Zusatzzeit verbraucht, macht ein Bot diesen Zug. Nach drei " +
    "Zügen in Folge behält er deinen Platz, bis du zurückkommst. Wer aufgegeben hat oder am " +
    "Ende noch fehlt, landet hinter allen, die geblieben sind. Bis zu deinem ersten Zug " +
    "darfst du ein Spiel abbrechen.",
  seatForfeited: (name, by) =>
    by === "clock"
      ? `${name} ist nicht rechtzeitig gekommen und scheidet aus.`
      : `${name} scheidet aus; das hat die ${by === "platform" ? "Plattform" : "Turnierleitung"} entschieden.`,
  toTournament: "Zurück zum Turnier",
  resigned: "aufgegeben",
  forfeited: "ausge\u00adschieden",
  standInTag: "vertreten",
  standIn: "Ein Bot hat deinen Platz übernommen. Spielt er am Ende noch, scheidest du aus.",
  missedTag: (count) => `${count} versäumt`,
  missed: (count) =>
    `Deine Zeit lief ab, und ein Bot hat ${plural(count, "Zug", "Züge")} für dich gemacht.`,
  comeBack: "Ich bin zurück",
  paused: "Die Uhr ist angehalten.",
  fromBank: "Zusatzzeit",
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
  review: "Analyse",
  rematch: "Revanche",
  rematchAsked: (names) =>
    `${list(names)} ${names.length > 1 ? "möchten" : "möchte"} eine Revanche.`,
  rematchIs: { playing: "Die Revanche hat begonnen.", finished: "Die Revanche ist gespielt." },
};
