// A speech bubble on the board that pictures the current step. The log says the same in text.

/** @import {Child} from "../lib/dom.js" */
/** @import {GameSession} from "../state/game-session.js" */
/** @import {GameEvent} from "../types.js" */

import { h } from "../lib/dom.js";
import { buildingFace } from "../ui/buildings.js";
import { cardFace } from "../ui/cards.js";
import { dice, figure, icon, toolTile } from "../ui/icons.js";

/** @param {string} name @param {number} amount */
const change = (name, amount) =>
  h("b.gain", {}, amount < 0 ? `−${-amount}` : `+${amount}`, icon(name));

/** @param {GameEvent} event */
const paid = ({ pay }) => Object.entries(pay).map(([good, amount]) => change(good, -amount));

/** @type {Record<string, (event: GameEvent) => Child>} */
const PICTURES = {
  CardBought: (event) => cardFace(event.card),
  BuildingBought: (event) => buildingFace(event.building),
  DiceRolled: (event) => dice(event.dice),
  ToolsUsed: ({ tools, one_use }) => [
    tools.map((value) => toolTile(value, "ready")),
    one_use.map((value) => toolTile(value, "once")),
  ],
  GoodsGathered: (event) => change(event.good, event.amount),
  GoodsGained: (event) => change(event.good, event.amount),
  ToolGained: () => change("tool", 1),
  AgricultureGained: () => change("agriculture", 1),
  PersonBorn: () => change("people", 1),
  FoodHarvested: (event) => change("food", event.amount),
  FoodRanShort: (event) => event.food > 0 && change("food", -event.food),
  TribeFed: (event) => [event.food > 0 && change("food", -event.food), paid(event)],
  PointsScored: (event) => change("points", event.points),
};

/** @param {GameSession} session */
export function bubble({ history, view }) {
  if (view.result || !history.loaded) return null;
  const step = history.stepAt(view.seq);
  // Tools are a step of their own, but belong with the dice of the step before.
  const tooled = step[0].events.some(({ type }) => type === "ToolsUsed");
  const rolled = tooled
    ? history.commits.findLast(({ seq, events }) => seq < view.seq && events.some(isRoll))
    : null;
  const events = [...(rolled?.events ?? []), ...step.flatMap((commit) => commit.events)];
  const shown = events.filter(({ type }) => type in PICTURES);
  if (!shown.length) return null;
  const rows = [...new Set(shown.map(({ seat }) => seat))].map((seat) => {
    const own = shown.filter((event) => event.seat === seat);
    return h(
      "div",
      {},
      figure(seat),
      own.map((event) => PICTURES[event.type](event)),
    );
  });
  return h(
    "div.bubble",
    {
      key: (rolled ?? step[0]).seq,
      "data-at": events.find(({ type }) => type === "SpotResolved")?.spot ?? "middle",
      "data-settled": view.decision?.kind !== "tools",
      "aria-hidden": true,
    },
    rows,
  );
}

/** @param {GameEvent} event */
function isRoll({ type }) {
  return type === "DiceRolled";
}
