/** @import {Commit, Player} from "../types.js" */

import { t } from "./index.js";
import { nameOf } from "./player-name.js";

/**
 * The log's lines for a commit. Events without a message, such as DecisionOpened, are left out.
 * @param {Commit} commit @param {Player[]} players
 * @returns {{type: string, seat: number | undefined, text: string}[]}
 */
export function logLines({ events }, players) {
  /** @param {number} seat */
  const name = (seat) => (players[seat] ? nameOf(players[seat]) : "");
  return events.flatMap((event) => {
    const text = t.log[event.type]?.(event, name(event.seat), name);
    return text ? [{ type: event.type, seat: event.seat, text }] : [];
  });
}
