// Creating games and taking seats. Every person joins, so every person adds a nonce.

/** @import {ClockPlan} from "../types.js" */
import { toHex } from "../audit/sha256.js";
import { call, insist } from "../lib/api.js";
import { settings } from "../lib/settings.js";
import { t } from "../words/words.js";
import { keep, keepsake } from "./keepsakes.js";

const PUBLIC = "public";

/** @typedef {{here: string} | {bot: string} | {friend: true}} SeatChoice */

/**
 * @param {SeatChoice[]} seats @param {{clock?: ClockPlan, public?: boolean}} options
 * @returns {Promise<string>} the game's id
 */
export async function createGame(seats, options = {}) {
  const body = { seats: seats.map((seat) => ("bot" in seat ? seat : {})), ...options };
  /** @type {{id: string, commitment: string, seats: {seat: number, token?: string}[]}} */
  const created = await call("games", { body });
  keep(created.id, (kept) => {
    kept.commitment = created.commitment;
    for (const { seat, token } of created.seats) if (token) kept.invitations[seat] = token;
  });
  const { invitations } = keepsake(created.id);
  for (const [seat, choice] of seats.entries()) {
    if ("here" in choice) await join(created.id, invitations[seat], choice.here);
  }
  return created.id;
}

/**
 * The request is kept until it is answered: only the very same one can be sent again.
 * @param {string} id @param {string | null} invitation none for a public game @param {string} name
 */
async function join(id, invitation, name) {
  const key = invitation ?? PUBLIC;
  const nonce = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const body = keepsake(id).joining[key] ?? { name, nonce };
  keep(id, (kept) => Object.assign(kept.joining, { [key]: body }));
  try {
    const { seat, token } = await insist(`games/${id}/join`, { token: invitation, body });
    keep(id, (kept) => {
      kept.tokens[seat] = token;
      kept.nonces[seat] = body.nonce;
      kept.accepted[seat] = key;
      delete kept.invitations[seat];
    });
  } finally {
    keep(id, (kept) => delete kept.joining[key]);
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
  await noteCommitment(id);
  await join(id, invitation, ownName());
  clearAddress();
}

/** Drops the secret after the #, so that copying the address shares no seat. */
export function clearAddress() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Finishes a join whose answer was lost to a reload. @param {string} id */
export async function resumeJoining(id) {
  // People follow the same invitation again to get back to their game.
  if (Object.values(keepsake(id).accepted).includes(invitationInAddress() ?? "")) clearAddress();
  const invitations = Object.keys(keepsake(id).joining).filter((key) => key !== PUBLIC);
  for (const invitation of invitations) await takeSeat(id, invitation);
  return invitations.length > 0;
}

/** Takes the same seats in the game that follows. @param {string} id @param {string[]} names */
export async function joinRematch(id, names) {
  let next = "";
  for (const [seat, token] of Object.entries(keepsake(id).tokens)) {
    const offer = await insist(`games/${id}/rematch`, { token, method: "POST" });
    next = offer.id;
    if (keepsake(next).tokens[offer.seat]) continue;
    keep(next, (kept) => Object.assign(kept, { rematch: true }));
    await noteCommitment(next);
    await join(next, offer.token, names[Number(seat)]);
  }
  return next;
}

/** A nonce proves something only if the commitment was fixed before it. @param {string} id */
async function noteCommitment(id) {
  const { commitment } = await insist(`games/${id}`);
  keep(id, (kept) => {
    kept.commitment ??= commitment;
  });
}
