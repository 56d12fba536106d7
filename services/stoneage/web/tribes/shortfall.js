/** @import {Player, View} from "../types.js" */

import { t } from "../i18n/index.js";

/** The food that a tribe still has to find for its next meal. @param {Player} player */
export function shortfallOf(player) {
  return player.projected_shortfall ?? player.shortfall;
}

/**
 * Says how much food is missing, or is false if none is.
 * @param {View} view @param {number} seat
 * @param {number} short what the server projects, if it is for a move that is not made yet
 */
export function shortfallWarning(
  view,
  seat,
  short = shortfallOf(view.players[seat]),
  hunting = false,
) {
  const message = hunting || view.spots.hunt?.[seat] ? t.turn.shortfallHunting : t.turn.shortfall;
  return short > 0 && message(short);
}
