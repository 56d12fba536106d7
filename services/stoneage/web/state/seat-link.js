// The link that moves a seat to another device, with the invitations that are still to be sent.

/** @import {Player} from "../types.js" */

import { shareLink } from "../lib/navigation.js";
import { clearAddress, secretInAddress } from "./links.js";
import { savedGame, updateSavedGame } from "./saved-games.js";

const SEATS = [0, 1, 2, 3];

/** @param {string} id @param {string} token @param {Player[]} players */
export function seatLink(id, token, players) {
  const unsent = Object.entries(savedGame(id).invitations)
    .filter(([seat]) => players[Number(seat)]?.open)
    .map(([seat, invitation]) => [`open${seat}`, invitation]);
  return shareLink(id, { token, ...Object.fromEntries(unsent) });
}

/** Gives the token in the address, if any, and saves the invitations beside it. @param {string} id */
export function acceptSeatLink(id) {
  const token = secretInAddress("token");
  if (!token) return null;
  for (const seat of SEATS) {
    const invitation = secretInAddress(`open${seat}`);
    if (!invitation) continue;
    updateSavedGame(id, ({ invitations }) => Object.assign(invitations, { [seat]: invitation }));
  }
  clearAddress();
  return token;
}
