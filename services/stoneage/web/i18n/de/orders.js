/** @type {typeof import("../en/orders.js").orders} */
export const orders = {
  title: "Anweisungen",
  intro: "Der Server spielt sie sofort für dich. Jede bleibt geheim, bis sie gespielt wird.",
  gather: "Überall sammeln",
  gatherNote:
    "Mit den vorgeschlagenen Werkzeugen. Bei Karten und Gebäuden, die du bezahlen kannst, wirst du gefragt.",
  feed: "Mit meinen billigsten Rohstoffen ernähren",
  feedNote: "Dein Stamm hungert dadurch nie freiwillig.",
  dice: "Gabenwürfel für mich wählen",
  diceNote: "Der liebste steht vorn. Drücke einen Würfel, um ihn vorzurücken.",
  queue: "Als Nächstes einsetzen",
  queueNote:
    "Jeder Zug wird gespielt, wenn er noch erlaubt ist, und sonst übersprungen. Der Rest gilt in der nächsten Runde.",
  playedAtOnce: "Du bist am Zug: Der erste erlaubte wird beim Speichern gespielt.",
  spot: "Ort",
  people: "Personen",
  add: "Anfügen",
  earlier: (what) => `Vorrücken: ${what}`,
  remove: (placement) => `Entfernen: ${placement}`,
  save: "Speichern",
  saving: "Wird gespeichert…",
};
