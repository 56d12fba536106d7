// Signing moves and standing orders, as docs/format.md describes.

/** @import {Move, View} from "../types.js" */

import { Problem } from "../lib/api.js";
import { canonical } from "../lib/canonical.js";
import { toHex, utf8 } from "../lib/sha256.js";
import { signingKey } from "./device-keys.js";
import { rulesVersion } from "./status.js";

const BATCH_BYTES = 8;
/** The keys that the log always gives a kind of move. @type {Record<string, object>} */
const EMPTY = {
  use_tools: { tools: [], one_use: [] },
  buy: { pay: {} },
  feed: { pay: {} },
  take_resources: { take: {} },
};

/** @typedef {{id: string, seq: number, hash: string}} Seen a game's id, and one of its commits */

/** @param {Seen} seen @param {number} seat @param {number} decision @param {object} move */
export function moveText({ id, seq, hash }, seat, decision, move) {
  return utf8(["stoneage/move/1", id, seat, seq, hash, decision, canonical(move)].join("\n"));
}

/** @param {Seen} seen @param {number} seat @param {object} order */
export function orderText({ id, seq, hash }, seat, order) {
  return utf8(["stoneage/order/1", id, seat, seq, hash, canonical(order)].join("\n"));
}

/**
 * Null where the game or the browser has no signatures.
 * @param {View} view @param {number} seat @param {{decision: number, move: Move}} body
 */
export async function signMove(view, seat, { decision, move }) {
  const signed = await sign(view, seat, [moveText(view, seat, decision, recorded(move))]);
  return signed && { key: signed.key, seen: view.seq, value: signed.values[0] };
}

/**
 * @param {View} view @param {number} seat
 * @param {{gather: boolean, feed: boolean, dice: number[], place: object[]}} orders
 */
export async function signOrders(view, seat, { gather, feed, dice, place }) {
  const batch = toHex(crypto.getRandomValues(new Uint8Array(BATCH_BYTES)));
  const standing = [
    gather && { type: "gather" },
    feed && { type: "feed" },
    dice.length > 0 && { type: "dice", faces: dice },
  ];
  const texts = [
    ...standing.filter(Boolean).map((item) => ({ batch, position: 0, item })),
    ...place.map((move, position) => ({ batch, position, item: { type: "place", move } })),
  ].map((order) => orderText(view, seat, order));
  const signed = await sign(view, seat, texts);
  return signed && { ...signed, seen: view.seq, batch };
}

/**
 * A gateway of release 0.1.0 refuses a signature as a field that it does not know.
 * @template {object} Body @template Answer
 * @param {(body: Body) => Promise<Answer>} send @param {Body} body @param {object | null} signature
 */
export async function sendSigned(send, body, signature) {
  try {
    if (signature) return await send({ ...body, signature });
  } catch (error) {
    if (!(error instanceof Problem && error.message.includes("signature: Extra"))) throw error;
  }
  return send(body);
}

/** @param {View} view @param {number} seat @param {Uint8Array[]} texts */
async function sign(view, seat, texts) {
  const key = rulesVersion(view) > 1 && (await signingKey(view.id, seat));
  if (!key) return null;
  const values = texts.map(async (text) => {
    const value = await crypto.subtle.sign("Ed25519", key.privateKey, Uint8Array.from(text));
    return toHex(new Uint8Array(value));
  });
  return { key: key.publicKey, values: await Promise.all(values) };
}

/** A move as the log spells it: no zero amounts, and tools from the highest down. @param {Move} move */
function recorded(move) {
  /** @param {unknown} value */
  const tidy = (value) => {
    if (Array.isArray(value)) return value.toSorted((one, other) => other - one);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).filter(([, amount]) => amount));
  };
  const given = Object.entries(move).filter(([, value]) => value !== undefined);
  const tidied = given.map(([name, value]) => [name, tidy(value)]);
  return { ...EMPTY[move.type], ...Object.fromEntries(tidied) };
}
