import { plural } from "../format.js";
import { decimal, goods, list, people, points } from "./game.js";

/** @type {typeof import("../en/turn.js").turn} */
export const turn = {
  dock: "Der Zug",
  gotIt: "Alles klar",
  tips: {
    place:
      "Rohstoffe kaufen Gebäude und Karten, und die punkten. Jede Person isst 1 Nahrung je Runde.",
    tools: "Ein Werkzeug erhöht einen Wurf je Runde. Heb es auf, wenn es hier nichts bringt.",
    purchase: "Die Bezahlung ist ein Vorschlag, den du ändern darfst. Verzichten kostet nichts.",
    feed: "Jeder Rohstoff ersetzt 1 Nahrung. Jagd und Feld ersparen dir das künftig.",
  },
  mealtime: "Die Stämme setzen sich zum Essen",
  roundOver: "Die Runde ist vorbei",
  skip: "Überspringen",
  hint: "Tipp",
  advice: { buy: "Kaufen", decline: "Verzichten", feed: "Zahlen", starve: "Hungern" },
  doing: {
    place: (name) => `${name} setzt Personen ein`,
    resolve: (name) => `${name} sammelt`,
    tools: (name) => `${name} wählt Werkzeuge`,
    pick_die: (name) => `${name} wählt einen Würfel`,
    feed: (name) => `${name} hat zu wenig Nahrung`,
  },
  place: (count) => `Du bist am Zug: noch ${people(count)}`,
  placeHow: "Wähle einen leuchtenden Ort. Den Ertrag holst du, wenn alle eingesetzt haben.",
  howMany: "Wie viele Personen",
  placeCount: (count) => `${people(count)} einsetzen`,
  expect(plain, good, withTools) {
    const more = withTools ? `, mit Werkzeug ${decimal(withTools)}` : "";
    return `Im Mittel ${decimal(plain)} ${goods[good]}${more}`;
  },
  shortfall: (count) => `Für die nächste Mahlzeit fehlt dir bisher ${count} Nahrung.`,
  shortfallHunting: (count) => `Die Jagd muss ${count} Nahrung bringen.`,
  resolve: "Hol deine Leute heim",
  resolveHow: "In beliebiger Reihenfolge. Der Ertrag gehört dir sofort.",
  gatherEverywhere: "Überall sammeln",
  buyQuestion: (spot) => `${spot} kaufen?`,
  buy: "Kaufen",
  buyFor: (count) => `Bauen: ${points(count)}`,
  decline: "Verzichten",
  declineAnyway: "Trotzdem verzichten",
  keepForNow: "Erst sammeln",
  gatherAt: (spot) => `Sammeln: ${spot}`,
  otherFirst: (spot) => `Erst ${spot}`,
  mayAffordByCashing: "Deine Karte für zwei beliebige Rohstoffe könnte dafür reichen.",
  cannotPay: "Das kannst du gerade nicht bezahlen.",
  mayAffordLater: "Was deine anderen Leute heimbringen, könnte noch dafür reichen.",
  wrongPayment: "Diese Mischung passt nicht zum Preis.",
  payment: "Bezahlung",
  plus: (good) => `Mehr ${good}`,
  minus: (good) => `Weniger ${good}`,
  choiceCard: "Zwei Rohstoffe nach Wahl",
  cashChoice: "Zwei Rohstoffe nehmen",
  take: "Nehmen",
  tools: (total) => `${total} gewürfelt. Werkzeug dazu?`,
  yields: "Was Werkzeuge brächten",
  ownTools: "Werkzeuge für diesen Wurf",
  toolOption(gain, tools, once) {
    const added = [...tools.map((n) => `Werkzeug ${n}`), ...once.map((n) => `Einmalwerkzeug ${n}`)];
    return `${added.length ? `Mit ${list(added)}` : "Ohne Werkzeug"}: ${gain}`;
  },
  takeGain: (gain) => `${gain} nehmen`,
  pickDie: "Wähle einen Würfel",
  pickDieHow: "Jeder Stamm nimmt einen Würfel und dessen Gabe.",
  feed: (count) => `Deinem Stamm fehlt ${count} Nahrung`,
  feedHow: (short, penalty) =>
    `Zahle dafür ${plural(short, "Rohstoff", "Rohstoffe")} oder verliere ${points(penalty)}.`,
  cashToFeed: (penalty) => `Löse deine Karte ein, um zu zahlen, oder verliere ${points(penalty)}.`,
  mustFeed: (short) =>
    `Zahle dafür ${plural(short, "Rohstoff", "Rohstoffe")}. Eine Hausregel verbietet das Hungern.`,
  pay: "Stamm ernähren",
  starve: "Hungern …",
  feedInstead: "Nein, ernähren",
  starveFor: (penalty) => `${points(penalty)} verlieren`,
  starveQuestion: (penalty) =>
    `Wirklich hungern? Du behältst deine Rohstoffe und verlierst ${points(penalty)}.`,
};
