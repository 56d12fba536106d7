// The two lists among the standing orders: the ranking of item dice, and the queue of placements.

/** @import {View} from "../types.js" */

import { spotText } from "../board/spots.js";
import { t } from "../i18n/index.js";
import { h, submitting, times } from "../lib/dom.js";
import { components } from "../lib/server-info.js";
import { iconButton, select } from "../ui/controls.js";
import { die, icon } from "../ui/icons.js";

/** @typedef {{type: "place", spot: string, people: number}} Placement */

export const BEST_FACES_FIRST = [6, 5, 4, 3, 2, 1];
const ITEMS = ["wood", "brick", "stone", "gold", "tool", "agriculture"];
// These only shape the form. The server decides what is legal, when a placement's turn comes.
const MAX_QUEUED = 40;
const MOST_HUNTERS = 10;
const MOST_GATHERERS = 7;

/** @template T @param {T[]} items @param {number} index */
function movedForward(items, index) {
  return index ? items.toSpliced(index - 1, 2, items[index], items[index - 1]) : items;
}

/** @param {number[]} faces @param {(faces: number[], moved: number) => void} changed */
export function diceRanking(faces, changed) {
  const ranked = faces.map((face, index) => {
    const label = t.orders.earlier(t.game.item(ITEMS[face - 1]));
    const onclick = () => changed(movedForward(faces, index), face);
    const props = { type: "button", "data-face": face, title: label, "aria-label": label, onclick };
    return h("li", { key: face }, h("button.button", props, die(face), icon(ITEMS[face - 1])));
  });
  return h("ol.dice-ranking", {}, ranked);
}

/** @param {Placement[]} queue @param {(queue: Placement[], focus: string) => void} changed */
export function queueList(queue, changed) {
  const rows = queue.map(({ spot, people }, index) => {
    const text = `${t.game.spot(spot)}: ${t.game.people(people)}`;
    const earlier = () => {
      changed(movedForward(queue, index), `.order-queue li:nth-child(${index}) button`);
    };
    const remove = () => changed(queue.toSpliced(index, 1), ".queue-form select");
    return h(
      "li",
      {},
      h("b", { "aria-hidden": true }, index + 1),
      h("span", {}, text),
      index > 0 && iconButton("back", t.orders.earlier(text), earlier, ".earlier"),
      iconButton("close", t.orders.remove(text), remove),
    );
  });
  return h("ol.order-queue", { "aria-live": "polite", "aria-label": t.orders.queue }, rows);
}

/**
 * @param {View} view @param {number} seat @param {Placement[]} queue
 * @param {Placement} next what the form shows @param {(next: Placement) => void} chosen
 * @param {(queue: Placement[]) => void} changed
 */
export function queueForm(view, seat, queue, next, chosen, changed) {
  const spots = [
    ...Object.keys(components.gathered_at),
    ...["toolmaker", "field", "hut"],
    ...times(view.display.length, (index) => `card_${index + 1}`),
    ...times(view.players.length, (index) => `building_${index + 1}`),
  ];
  const places = spots.map((spot) => [spot, t.game.spot(spot)]);
  const numbers = peopleFor(next.spot).map((people) => [String(people), String(people)]);
  /** @param {string} spot */
  const chooseSpot = (spot) => {
    const allowed = peopleFor(spot);
    chosen({ ...next, spot, people: allowed.includes(next.people) ? next.people : allowed[0] });
  };
  const full = queue.length >= MAX_QUEUED;
  return h(
    "form.queue-form",
    { onsubmit: submitting(() => changed([...queue, next])) },
    select(t.orders.spot, next.spot, places, chooseSpot),
    select(t.orders.people, String(next.people), numbers, (people) => {
      chosen({ ...next, people: Number(people) });
    }),
    h("button.button", { type: "submit", disabled: full }, t.orders.add),
    view.stacks.length > 0 && h("p.order-note", {}, spotText(view, next.spot, seat)),
  );
}

/** @param {string} spot */
function peopleFor(spot) {
  if (!components.gathered_at[spot]) return [spot === "hut" ? 2 : 1];
  return times(spot === "hunt" ? MOST_HUNTERS : MOST_GATHERERS, (index) => index + 1);
}
