/** @type {typeof import("../en/audit.js").audit} */
export const audit = {
  title: "Fairness und Glück",
  replay: "Rückblick",
  step: (step, steps) => `Rückblick: Schritt ${step} von ${steps}`,
  round: "Runde",
  beforeStart: "Beginn",
  replayFromHere: "Rückblick ab hier",
  position: "Schritt",
  first: "Erster Schritt",
  previous: "Einen Schritt zurück",
  play: "Abspielen",
  pause: "Anhalten",
  next: "Einen Schritt vor",
  last: "Letzter Schritt",
  leaveReplay: "Zurück zum Spiel",
  stillYourTurn: "Im Spiel bist du am Zug.",
  fairness: "Waren die Würfel fair?",
  verdicts: {
    fair: "Ja. Diese Seite hat alle Würfel und Stapel aus dem Seed und deiner Nonce nachgerechnet.",
    consistent:
      "Alle Würfel und Stapel folgen aus dem Seed. Dieser Browser gab keine Nonce und kann " +
      "daher nicht sagen, ob der Betreiber einen passenden Seed gewählt hat.",
    running: "Der Seed bleibt bis zum Spielende geheim. Dann rechnet diese Seite jeden Wurf nach.",
    chosen: "Nicht beweisbar: Wer das Spiel eröffnet hat, wählte den Seed und damit die Würfel.",
    forged: "Nein. Was diese Seite berechnet hat, weicht von den Angaben des Servers ab.",
  },
  subjects: {
    commitment: "Der Seed und seine Festlegung",
    nonces: "Jede Nonce und ihr Hash beim Beitritt",
    own_nonce: "Die Nonce dieses Browsers ist dabei",
    first: "Der Startspieler",
    dice: "Würfel",
    cards: "Ausgelegte Karten",
    buildings: "Aufgedeckte Gebäude",
    chain: "Die Hash-Kette der Einträge",
    receipts: "Die Quittungen dieses Browsers",
  },
  agree: (count) => (count === 1 ? "stimmt" : `alle ${count} stimmen`),
  differs: (seq) => `weicht bei Eintrag ${seq} ab`,
  nothing: "nichts zu vergleichen",
  commitment: "Festlegung",
  seed: "Seed",
  ownNonce: "Deine Nonce",
  limits:
    "Das zeigt, dass der Betreiber keinen Wurf geändert und, wenn die letzte Nonce ehrlich war, " +
    "keinen gewählt hat. Es zeigt nicht, dass er den Seed niemandem verraten hat. Auch diese " +
    "Seite kommt von ihm: Wer ihm gar nicht trauen will, prüft den Export selbst.",
  luck: "Glück",
  luckHow:
    "Was die Würfel ohne Werkzeug brachten, gegen das Mittel für ebenso viele Würfel. " +
    "Zwei von drei Spielen bleiben innerhalb von ±1 σ.",
  overall: "Insgesamt",
  files: "Dateien",
  filesHow: "Ohne Server prüfen: stoneage verify EXPORT --receipt QUITTUNGEN",
  export: "Export",
  receipts: (count) => `Quittungen (${count})`,
};
