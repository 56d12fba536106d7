/** @import {Counted, Named, Names} from "../format.js" */

import { span } from "./game.js";

export const ui = {
  back: "Back",
  close: "Close",
  menu: "Menu",
  rules: "Rules",
  language: "Language",
  pace: "Pace of others' moves",
  /** @type {Names} */
  paces: { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant, no animations" },
  playForced: "Play a move by itself when it is the only one",
  sound: "Play a sound when it is my turn",
  copy: "Copy",
  copied: "Copied.",
  copyByHand: "The link is selected: copy it from there.",
  connecting: "Connecting…",
  offline: "Offline. Reconnecting; the game goes on where it stands.",
  offlineShort: "Offline",
  toLobby: "To the lobby",
};

/** @type {Names} */
const LEVELS = { random: "easy", greedy: "medium", strong: "strong" };

export const lobby = {
  tagline: "Gather, build and feed your tribe. For 2 to 4 players.",
  newGame: "New game",
  yourName: "Your name",
  defaultName: "Wanderer",
  tableSize: "Size of the table",
  friend: "A friend, by link",
  atThisScreen: "A person at this screen",
  clock: "Time for each decision",
  bank: "Extra time for the game",
  none: "None",
  public: "List it publicly, for anyone to join",
  ownSeat: "You",
  learn: "How to play",
  playBots: "Play against bots",
  inviteFriend: "Play with a friend",
  create: "Create the game",
  keysOnly: "On this server, games are created by its platform.",
  yourGames: "Your games",
  openGames: "Open games",
  noOpenGames: "Nobody is waiting for players just now. List a game of your own.",
  open: "Open",
  join: "Join",
  openSeat: "Open seat",
  seated: "seated",
  invited: "A seat is waiting for you",
  takeSeat: "Take the seat",
  startsWhenFull: "The game starts once every seat is taken.",
  rematchHow: "The others come by choosing Rematch too.",
  seedChosen: "Its creator chose the seed, and can know the dice.",
  thisComputerOnly: "These links work on this computer only. For your network: stoneage up --lan",
  tooLate: "Every seat has been taken, so you are watching.",
  /** @type {Counted} */
  players: (count) => `${count} players`,
  /** @type {Counted} */
  player: (number) => `Player ${number}`,
  /** @type {Counted} */
  seat: (number) => `Seat ${number}`,
  /** @type {Counted} */
  nameAt: (number) => `Name at seat ${number}`,
  /** @type {Counted} */
  invitation: (number) => `Invitation to seat ${number}, for one person`,
  /** @type {Named} */
  bot: (level) => `Bot, ${LEVELS[level] ?? level}`,
  /** @param {import("../../types.js").ClockSettings | null} clock */
  clockText(clock) {
    if (!clock) return "No clock.";
    const bank = clock.bank_seconds ? `, and ${span(clock.bank_seconds)} extra` : "";
    return `${span(clock.seconds)} a decision${bank}.`;
  },
};
