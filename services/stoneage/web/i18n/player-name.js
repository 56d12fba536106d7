/** @import {Player} from "../types.js" */

import { t } from "./index.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/;

/**
 * A bot, or a player without a name, is called after the seat's emblem.
 * @param {Pick<Player, "seat" | "name" | "open">} player
 */
export function nameOf({ seat, name, open }) {
  if (!name) return open ? t.lobby.openSeat : t.game.tribes[seat];
  // Without bidi isolation, a right-to-left name would reorder the sentence around it.
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}
