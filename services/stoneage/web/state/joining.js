// Creating games and taking seats. The creator joins like any other person, because joining is
// how a player adds a nonce (their share of the game's randomness).

/** @import {ClockSettings, HouseRules} from "../types.js" */

import { t } from "../i18n/index.js";
import { request, requestWithRetry } from "../lib/api.js";
import { settings } from "../lib/settings.js";
import { toHex } from "../lib/sha256.js";
import { savedGame, updateSavedGame } from "./saved-games.js";

const PUBLIC = "public";

/**
 * @typedef {{here: string} | {bot: string} | {friend: true}} SeatChoice
 * @typedef {{clock?: ClockSettings, public?: boolean, house_rules?: HouseRules}} GameOptions
 */

/**
 * @param {SeatChoice[]} seats @param {GameOptions} options
 * @returns {Promise<string>} the game's id
 */
export async function createGame(seats, options = {}) {
  const body = { seats: seats.map((seat) => ("bot" in seat ? seat : {})), ...options };
  /** @type {{id: string, commitment: string, seats: {seat: number, token?: string}[]}} */
  const created = await request("games", { body });
  updateSavedGame(created.id, (saved) => {
    saved.commitment = created.commitment;
    for (const { seat, token } of created.seats) if (token) saved.invitations[seat] = token;
  });
  const { invitations } = savedGame(created.id);
  for (const [seat, choice] of seats.entries()) {
    if ("here" in choice) await join(created.id, invitations[seat], choice.here);
  }
  return created.id;
}

/**
 * Saves the request until it is answered, since the server accepts only an identical retry.
 * @param {string} id @param {string | null} invitation none for a public game @param {string} name
 */
async function join(id, invitation, name) {
  const key = invitation ?? PUBLIC;
  const nonce = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const body = savedGame(id).joining[key] ?? { name, nonce };
  updateSavedGame(id, (saved) => Object.assign(saved.joining, { [key]: body }));
  try {
    const { seat, token } = await requestWithRetry(`games/${id}/join`, { token: invitation, body });
    updateSavedGame(id, (saved) => {
      saved.tokens[seat] = token;
      saved.nonces[seat] = body.nonce;
      saved.accepted[seat] = key;
      delete saved.invitations[seat];
    });
  } finally {
    updateSavedGame(id, (saved) => delete saved.joining[key]);
  }
}

export function ownName() {
  return settings.name.trim() || t.lobby.defaultName;
}

export function invitationInAddress() {
  return new URLSearchParams(location.hash.slice(1)).get("invite");
}

/** Joins another's game. @param {string} id @param {string | null} invitation */
export async function takeSeat(id, invitation) {
  await saveCommitment(id);
  await join(id, invitation, ownName());
  clearAddress();
}

/** Drops the secret after the #, so that copying the address shares no seat. */
export function clearAddress() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Finishes a join whose answer was lost to a reload. @param {string} id */
export async function resumeJoining(id) {
  // An invitation that this browser has already used only leads back to the game.
  if (Object.values(savedGame(id).accepted).includes(invitationInAddress() ?? "")) clearAddress();
  const invitations = Object.keys(savedGame(id).joining).filter((key) => key !== PUBLIC);
  for (const invitation of invitations) await takeSeat(id, invitation);
  return invitations.length > 0;
}

/** Takes the same seats in the game that follows. @param {string} id @param {string[]} names */
export async function joinRematch(id, names) {
  let next = "";
  for (const [seat, token] of Object.entries(savedGame(id).tokens)) {
    const offer = await requestWithRetry(`games/${id}/rematch`, { token, method: "POST" });
    next = offer.id;
    if (savedGame(next).tokens[offer.seat]) continue;
    updateSavedGame(next, (saved) => Object.assign(saved, { rematch: true }));
    await saveCommitment(next);
    await join(next, offer.token, names[Number(seat)]);
  }
  return next;
}

/** A nonce proves something only if the commitment was fixed before it. @param {string} id */
async function saveCommitment(id) {
  const { commitment } = await requestWithRetry(`games/${id}`);
  updateSavedGame(id, (saved) => {
    saved.commitment ??= commitment;
  });
}
