/** @import {Counted, Named, Names} from "../format.js" */

import { plural } from "../format.js";
import { decimal, list, people, points } from "./game.js";

export const turn = {
  dock: "The move",
  gotIt: "Got it",
  tips: {
    place: "Resources buy buildings and cards, which score. Each person eats 1 food a round.",
    tools: "A tool adds to one roll a round. Keep it if it would not raise this yield.",
    purchase: "A payment is proposed, and you may change it. Declining costs nothing.",
    feed: "Any resource replaces 1 food. The hunt and the field spare you that next time.",
  },
  mealtime: "The tribes sit down to eat",
  roundOver: "The round is over",
  skip: "Skip ahead",
  hint: "Hint",
  /** @type {Names} */
  advice: { buy: "Buy", decline: "Decline", feed: "Pay", starve: "Starve" },
  /** @type {Record<string, Named>} */
  doing: {
    place: (name) => `${name} is placing people`,
    resolve: (name) => `${name} is gathering`,
    tools: (name) => `${name} is choosing tools`,
    pick_die: (name) => `${name} is picking a die`,
    feed: (name) => `${name} is short of food`,
  },
  /** @type {Counted} */
  place: (count) => `Your turn: ${people(count)} to place`,
  placeHow: "Choose a lit spot. What your people earn there, you collect once everyone is placed.",
  howMany: "How many people",
  /** @type {Counted} */
  placeCount: (count) => `Place ${people(count)}`,
  /** @type {(plain: number, good: string, withTools?: number) => string} */
  expect: (plain, good, withTools) =>
    `${decimal(plain)} ${good} on average${withTools ? `, ${decimal(withTools)} with tools` : ""}`,
  /** @type {Counted} */
  shortfall: (count) => `As things stand, ${count} food short at the next meal.`,
  /** @type {Counted} */
  shortfallHunting: (count) => `The hunt must bring ${count} food this round.`,
  resolve: "Bring your people home",
  resolveHow: "In any order. What you gain is yours at once.",
  gatherEverywhere: "Gather everywhere",
  /** @type {Named} */
  buyQuestion: (spot) => `${spot}: buy it?`,
  buy: "Buy",
  /** @type {Counted} */
  buyFor: (count) => `Build: ${points(count)}`,
  decline: "Decline",
  declineAnyway: "Decline anyway",
  keepForNow: "Gather first",
  /** @type {Named} */
  gatherAt: (spot) => `Gather: ${spot}`,
  /** @type {Named} */
  otherFirst: (spot) => `${spot} first`,
  mayAffordByCashing: "Your card for any two resources might pay for this.",
  cannotPay: "You cannot pay for this now.",
  mayAffordLater: "What your other people bring home might still pay for this.",
  wrongPayment: "This mix does not meet the price.",
  payment: "Payment",
  /** @type {Named} */
  plus: (good) => `More ${good.toLowerCase()}`,
  /** @type {Named} */
  minus: (good) => `Less ${good.toLowerCase()}`,
  choiceCard: "Any two resources",
  cashChoice: "Take two resources",
  take: "Take them",
  /** @type {Counted} */
  tools: (total) => `You rolled ${total}. Add tools?`,
  yields: "What tools would bring",
  ownTools: "Tools to add",
  /** @type {(gain: string, tools: number[], once: number[]) => string} */
  toolOption(gain, tools, once) {
    const added = [...tools.map((n) => `tool ${n}`), ...once.map((n) => `one-use tool ${n}`)];
    return `With ${list(added) || "no tools"}: ${gain}`;
  },
  /** @type {Named} */
  takeGain: (gain) => `Take ${gain}`,
  pickDie: "Pick a die",
  pickDieHow: "Each tribe takes one die, and the gift that it shows.",
  /** @type {Counted} */
  feed: (count) => `Your tribe is ${count} food short`,
  /** @type {(short: number, penalty: number) => string} */
  feedHow: (short, penalty) =>
    `Pay ${plural(short, "resource", "resources")} instead, or lose ${points(penalty)}.`,
  /** @type {Counted} */
  cashToFeed: (penalty) => `Cash your card for two resources to pay, or lose ${points(penalty)}.`,
  /** @type {Counted} */
  mustFeed: (short) =>
    `Pay ${plural(short, "resource", "resources")} instead. A house rule forbids starving.`,
  pay: "Feed the tribe",
  starve: "Starve…",
  feedInstead: "No, feed them",
  /** @type {Counted} */
  starveFor: (penalty) => `Lose ${points(penalty)}`,
  /** @type {Counted} */
  starveQuestion: (penalty) =>
    `Really starve? You keep your resources and lose ${points(penalty)}.`,
};
