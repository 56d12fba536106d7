// Creating games, and taking and leaving seats. The creator joins like any other person, because
// joining is how a player adds a nonce (their share of the game's randomness).
//
// Each request is saved until it is answered, so that a reload can send the same one again.

/** @import {ClockSettings, HouseRules} from "../types.js" */

import { t } from "../i18n/index.js";
import { asProblem, Problem, request, requestWithRetry } from "../lib/api.js";
import { settings } from "../lib/settings.js";
import { toHex } from "../lib/sha256.js";
import { load, save } from "../lib/storage.js";
import { clearAddress, invitationInAddress, isAmong } from "./links.js";
import { forgetSeat, savedGame, savedGameIds, updateSavedGame } from "./saved-games.js";

const PUBLIC = "public";
const CREATING = "creating";
// After this, a game whose creation had no answer is not what its player is waiting for.
const RESUME_CREATING_MS = 60_000;

/**
 * @typedef {{here: string} | {bot: string} | {friend: true}} SeatChoice
 * @typedef {{clock?: ClockSettings, public?: boolean, house_rules?: HouseRules}} GameOptions
 * @typedef {{seats: SeatChoice[], options: GameOptions, key: string, at: number}} Creation
 */

/**
 * @param {SeatChoice[]} seats @param {GameOptions} options
 * @returns {Promise<string>} the game's id
 */
export async function createGame(seats, options = {}) {
  await Promise.all(seats.map((seat) => "here" in seat && checkName(seat.here)));
  const earlier = unansweredCreation();
  const same =
    JSON.stringify([earlier?.seats, earlier?.options]) === JSON.stringify([seats, options]);
  return create(earlier && same ? earlier : { seats, options, key: randomText(), at: Date.now() });
}

/** A name that the join refused would leave a table with no host. @param {string} name */
async function checkName(name) {
  const answer = await request("names", { body: { name } }).catch(asProblem);
  // A gateway of release 0.1.0 lacks this route.
  if (answer instanceof Problem && answer.status !== 404) throw answer;
}

/** @returns {Creation | null} */
function unansweredCreation() {
  const creation = load(CREATING);
  return creation && Date.now() - creation.at < RESUME_CREATING_MS ? creation : null;
}

/** @param {Creation} creation @returns {Promise<string>} */
async function create(creation) {
  const { seats, options, key } = creation;
  const body = { seats: seats.map((seat) => ("bot" in seat ? seat : {})), ...options };
  save(CREATING, creation);
  const created = await request("games", { body, idempotencyKey: key }).catch(asProblem);
  if (created.status !== 0) save(CREATING, null);
  if (created instanceof Problem) throw created;
  updateSavedGame(created.id, (saved) => {
    saved.commitment = created.commitment;
    for (const [seat, choice] of seats.entries()) {
      const { token } = created.seats[seat];
      if (!token || saved.tokens[seat]) continue;
      saved.invitations[seat] = token;
      if ("here" in choice) saved.joining[token] ??= { name: choice.here, nonce: randomText() };
    }
  });
  await finishJoins(created.id);
  return created.id;
}

/** @param {string} id @param {string | null} invitation none for a public game @param {string} name */
async function join(id, invitation, name) {
  const key = invitation ?? PUBLIC;
  const body = savedGame(id).joining[key] ?? { name, nonce: randomText() };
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

/** Sends a game's unanswered joins, and gives whether there were any. @param {string} id */
async function finishJoins(id) {
  const joins = Object.entries(savedGame(id).joining);
  for (const [key, { name }] of joins) {
    // Another tab may have finished it meanwhile, and a new nonce would take a second seat.
    if (savedGame(id).joining[key]) await join(id, key === PUBLIC ? null : key, name);
  }
  return joins.length > 0;
}

export function ownName() {
  return settings.name.trim() || t.lobby.defaultName;
}

/** Joins another's game. @param {string} id @param {string | null} invitation */
export async function takeSeat(id, invitation) {
  await saveCommitment(id);
  await join(id, invitation, ownName());
  // By now the address may be another game's, with an invitation of its own.
  if (location.pathname.includes(id)) clearAddress();
}

/** Finishes a join whose answer was lost to a reload. @param {string} id */
export async function resumeJoining(id) {
  // An invitation that this browser has already used only leads back to the game.
  const clearIfUsed = () =>
    isAmong(invitationInAddress() ?? "", savedGame(id).accepted) && clearAddress();
  clearIfUsed();
  const resumed = await finishJoins(id);
  clearIfUsed();
  return resumed;
}

/** The same from the lobby, and for a new game too. @returns {Promise<string | null>} its id */
export async function resumeAnyJoining() {
  const creation = unansweredCreation();
  if (creation) return create(creation);
  const id = savedGameIds().find((each) => Object.keys(savedGame(each).joining).length);
  return id && (await finishJoins(id)) ? id : null;
}

/**
 * Gives up seats at a table that waits.
 * @param {string} id @param {Map<number, string>} tokens by seat
 * @param {boolean} keepInvitations whether to keep those seats' invitations, to pass them on
 */
export async function leaveSeats(id, tokens, keepInvitations) {
  for (const [seat, token] of [...tokens]) {
    const options = { token, method: "POST" };
    const left = await requestWithRetry(`games/${id}/leave`, options).catch(asProblem);
    // 401 answers a repeat that came after somebody else had taken the seat.
    if (left instanceof Problem && left.status !== 401) throw left;
    forgetSeat(id, seat, token);
    if (keepInvitations && left.invitation) {
      updateSavedGame(id, (saved) => Object.assign(saved.invitations, { [seat]: left.invitation }));
    }
  }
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
    const refusal = await join(next, offer.token, names[Number(seat)]).catch(asProblem);
    if (refusal && refusal.code !== "invitation_spent") throw refusal;
    // Only this player gets that invitation, so they have used it on another device.
    updateSavedGame(next, (saved) => Object.assign(saved, { seatedElsewhere: Boolean(refusal) }));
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

export function randomText() {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}
