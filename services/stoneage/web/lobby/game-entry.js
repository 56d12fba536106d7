/** @import {Child} from "../lib/dom.js" */
/** @import {Player} from "../types.js" */

import { h } from "../lib/dom.js";
import { playerLabel } from "../ui/player-label.js";

/**
 * One row of a list of games.
 * @param {string} id @param {Player[]} players @param {Child} note @param {Child} action
 */
export function gameEntry(id, players, note, action) {
  const names = h("div.names", {}, players.map(playerLabel));
  return h("li", { key: id, "data-game": id }, h("div", {}, names, h("p.quiet", {}, note)), action);
}
