/** @import {Amounts, Player} from "../types.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { h, times } from "../lib/dom.js";

// Which of a die's nine places hold a pip.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {string} name @param {string} [classes] */
export function icon(name, classes = "") {
  const picture = h("use", { href: `static/art/sprites.svg#${name}` });
  return h(`svg.icon${classes}`, { "aria-hidden": true }, picture);
}

/** Each tribe has its own colour, headdress and emblem. @param {number} seat */
export function figure(seat, classes = "") {
  return icon(`figure-${seat}`, `.figure.seat-${seat}${classes}`);
}

/** @param {Player} player */
export function tribeName(player) {
  return h("span.tribe-name", {}, figure(player.seat), h("bdi", {}, nameOf(player)));
}

/**
 * An image whose accessible name and tooltip are `label`.
 * @param {string} selector @param {string} label @param {import("../lib/dom.js").Children} parts
 */
export function picture(selector, label, ...parts) {
  return h(selector, { role: "img", "aria-label": label, title: label }, parts);
}

/** @param {number} face */
export function die(face) {
  const pips = [...PIPS[face]].map(Number).map((place) => {
    return h("circle", { cx: 8 + (place % 3) * 8, cy: 8 + Math.floor(place / 3) * 8, r: 3 });
  });
  return h("svg.die", { viewBox: "0 0 32 32", "aria-hidden": true }, pips);
}

/** @param {number[]} faces */
export function dice(faces) {
  return picture("span.dice", t.game.dice(faces), faces.map(die));
}

/** @param {number} value @param {"ready" | "used" | "once"} state */
export function toolTile(value, state) {
  const label = t.game.tool(value, state);
  const props = { role: "img", "aria-label": label, title: label, "data-state": state };
  return h("span.tool", props, icon("tool"), h("b", {}, value));
}

/** One icon for each unit. @param {Amounts} amounts */
export function goodsIcons(amounts) {
  return Object.entries(amounts).flatMap(([good, count]) => times(count, () => icon(good)));
}
