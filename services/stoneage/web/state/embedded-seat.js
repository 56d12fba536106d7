// An embedded table that is given an invitation joins by itself. Its nonce is then drawn in the
// player's browser, which is what lets the page say that the dice were fair.

import { applySettings } from "../lib/settings.js";
import { takeSeat } from "./joining.js";
import { savedGame } from "./saved-games.js";

/**
 * Takes the seat, unless this browser has used the invitation already.
 * @param {string} id @param {string} invitation @param {string} name
 * @returns {Promise<{seat: number, token: string}>}
 */
export async function joinEmbedded(id, invitation, name) {
  const taken = () => {
    const { accepted, tokens } = savedGame(id);
    const seat = Object.keys(accepted).find((each) => accepted[each] === invitation);
    return seat === undefined ? null : { seat: Number(seat), token: tokens[seat] };
  };
  if (!taken()) {
    applySettings({ name });
    await takeSeat(id, invitation);
  }
  return /** @type {{seat: number, token: string}} */ (taken());
}
