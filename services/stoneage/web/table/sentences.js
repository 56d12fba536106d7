/** @import {Commit, Player} from "../types.js" */
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";

/**
 * A commit in plain words. Events that are bookkeeping have no sentence.
 * @param {Commit} commit @param {Player[]} players
 * @returns {{type: string, seat: number | undefined, text: string}[]}
 */
export function sentences({ events }, players) {
  /** @param {number} seat */
  const name = (seat) => (players[seat] ? nameOf(players[seat]) : "");
  return events.flatMap((event) => {
    const text = t.log[event.type]?.(event, name(event.seat), name);
    return text ? [{ type: event.type, seat: event.seat, text }] : [];
  });
}
