// What this browser remembers of its games: seats, invitations, nonces and receipts.

/** @import {View} from "../types.js" */
import { load, save } from "../lib/storage.js";

const MOST_GAMES = 100;

/**
 * @typedef {object} Keepsake
 * @property {Record<string, string>} tokens by seat
 * @property {Record<string, string>} nonces by seat
 * @property {Record<string, string>} invitations by seat, kept by the game's creator
 * @property {Record<string, {name: string, nonce: string}>} joining unanswered, by invitation
 * @property {Record<string, string>} accepted the invitations that were used here, by seat
 * @property {Record<string, string>} receipts each accepted move's hash, by seq
 * @property {string} [commitment] as first seen
 * @property {boolean} [rematch]
 * @property {boolean} [over]
 */

/** @param {string} id @returns {Keepsake} */
export function keepsake(id) {
  const empty = {
    tokens: {},
    nonces: {},
    invitations: {},
    joining: {},
    accepted: {},
    receipts: {},
  };
  return { ...empty, ...load(`game:${id}`) };
}

/** Newest first. @returns {string[]} */
export function keptGames() {
  return load("games") ?? [];
}

/**
 * Reads afresh before it writes, as another tab may have written too.
 * @param {string} id @param {(kept: Keepsake) => unknown} change
 */
export function keep(id, change) {
  const kept = keepsake(id);
  change(kept);
  save(`game:${id}`, kept);
  const games = keptGames();
  if (games.includes(id)) return;
  save("games", [id, ...games]);
  if (games.length >= MOST_GAMES) {
    forget(games.findLast((old) => keepsake(old).over) ?? games[games.length - 1]);
  }
}

/** @param {string} id */
export function forget(id) {
  save(`game:${id}`, null);
  save(
    "games",
    keptGames().filter((other) => other !== id),
  );
}

/** @param {View} view */
export function isOver(view) {
  return view.status === "finished" || view.status === "aborted";
}
