/** @import {Counted, Named, Names} from "../format.js" */

import { plural } from "../format.js";
import { list } from "./game.js";

export const table = {
  landscape: "The valley and the village",
  tribes: "Tribes",
  log: "What happened",
  wholeLog: "The whole game so far",
  closed: "Not available.",
  you: "you",
  here: "here",
  watching: "You are watching",
  firstPlayer: "First player",
  yourTurn: "Your turn",
  /** @type {Named} */
  yourTurnNamed: (name) => `${name}, it is your turn.`,
  /** @type {Named} */
  turnOf: (name) => `${name}'s turn`,
  /** @type {Names} */
  statuses: {
    waiting: "Waiting for players",
    playing: "Playing",
    finished: "Game over",
    aborted: "Game aborted",
  },
  lastRound: { possible: "This round may be the last.", certain: "This is the last round." },
  /** @type {Counted} */
  left: (count) => `${count} left`,
  /** @type {Counted} */
  inDeck: (count) => `${count} in the deck`,
  /** @type {(home: number, people: number) => string} */
  atHome: (home, people) => `People: ${people}, of whom ${home} not on the board`,
  unseen: "Cards not yet seen",
  /** @type {Counted} */
  unseenNote: (deck) =>
    `The deck holds ${deck} of these, in an order that nobody knows. Any others lie face down.`,
  /** @type {Counted} */
  outlook: (total) => `total ${total}`,
  ifEndedNow: "If the game ended now",
  noneYet: "None yet.",
  faceDownNote: "Without the card that lies face down.",
  peek: "Look at the face-down card",
  watchLink: "Link for spectators",
  otherDevice: "Go on playing on another device",
  /** @type {Named} */
  seatLink: (name) => `Whoever has this link plays as ${name}`,
  /** @type {[string, Named]} */
  resign: ["Resign", (name) => `A bot plays on for ${name}, who ranks below all that stay.`],
  /** @type {[string, Named]} */
  abort: ["Abort the game", () => "The game ends for everyone, with no result."],
  resigned: "resigned",
  forfeited: "forfeited",
  standInTag: "stand-in",
  standIn: "a bot has taken your seat. You forfeit if it still plays at the end.",
  /** @type {Counted} */
  missedTag: (count) => `${count} missed`,
  /** @type {Counted} */
  missed: (count) => `your time ran out, and a bot made ${plural(count, "move", "moves")} for you.`,
  comeBack: "I am back",
  paused: "The clock is paused.",
  fromBank: "extra",
  /** @type {Named} */
  bank: (time) => `Extra time left: ${time}`,
  /** @type {Named} */
  deadline: (time) => `A bot moves at ${time}`,
  finalScores: "Final scores",
  /** @param {string[]} names */
  winners(names) {
    if (names.length === 1) return `${names[0]} wins!`;
    return names.length ? `${list(names)} share the win!` : "Nobody wins.";
  },
  /** @type {Counted} */
  rank: (rank) => ["1st", "2nd", "3rd", "4th"][rank - 1],
  startingPoints: "of which at the start",
  byRound: "Scores by round",
  end: "End",
  rematch: "Rematch",
};
