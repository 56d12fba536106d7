/** @import {Player} from "../types.js" */

import { LANGUAGES, t } from "./index.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}\s\u2800]/gu;

/** @typedef {Pick<Player, "seat" | "name" | "open">} Seated */

/** @type {WeakSet<Seated>} */
const namesakes = new WeakSet();

/** Notes the players whose names look like another's, so that `nameOf` adds their emblem. @param {Seated[]} players */
export function markNamesakes(players) {
  const looks = players.map(({ seat, name, open }) => {
    const emblems = open ? [] : Object.values(LANGUAGES).map(({ game }) => game.tribes[seat]);
    return (name ? [name] : emblems).map((each) =>
      each.normalize("NFKC").replace(UNSEEN, "").toLowerCase(),
    );
  });
  for (const [seat, [own]] of looks.entries()) {
    if (looks.some((names, other) => other !== seat && names.includes(own))) {
      namesakes.add(players[seat]);
    }
  }
}

/** A bot, or a player without a name, is called after the seat's emblem. @param {Seated} player */
export function nameOf(player) {
  const { seat, name, open } = player;
  if (!name) return open ? t.lobby.openSeat : t.game.tribes[seat];
  // Without bidi isolation, a right-to-left name would reorder the sentence around it.
  const isolated = RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
  return namesakes.has(player) ? `${isolated} (${t.game.tribes[seat]})` : isolated;
}
