// This browser's signing keys. No script can read a private one, not even this page's. Each seat
// of each game has its own, since one key for all would link a player's games in their exports.

import { toHex } from "../lib/sha256.js";

const STORE = "keys";
const MAX_KEYS = 1000;
// Some browsers never answer a request to open a database, and a move must not wait for that.
const STORAGE_MS = 3000;

/** @typedef {{privateKey: CryptoKey, publicKey: string, createdMs: number}} SeatKey */

/** @type {Map<string, Promise<SeatKey | null>>} */
const inUse = new Map();

/**
 * Makes the key if there is none. It is null on plain HTTP, and in a browser without Ed25519.
 * @param {string} game @param {number} seat
 */
export function signingKey(game, seat) {
  const name = `${game}:${seat}`;
  const key = inUse.get(name) ?? storedOrNew(name);
  inUse.set(name, key);
  return key;
}

/** The public key that this browser has signed with for a seat, if any. @param {string} game @param {number} seat */
export async function ownPublicKey(game, seat) {
  const name = `${game}:${seat}`;
  return (await (inUse.get(name) ?? stored(name, null)))?.publicKey ?? null;
}

/** Where storage is blocked, the key lasts as long as the page. @param {string} name */
async function storedOrNew(name) {
  const made = await newKey();
  return made && ((await stored(name, made)) ?? made);
}

/** @returns {Promise<SeatKey | null>} */
async function newKey() {
  try {
    const made = await crypto.subtle.generateKey("Ed25519", false, ["sign"]);
    const { privateKey, publicKey } = /** @type {CryptoKeyPair} */ (made);
    const raw = new Uint8Array(await crypto.subtle.exportKey("raw", publicKey));
    return { privateKey, publicKey: toHex(raw), createdMs: Date.now() };
  } catch {
    return null;
  }
}

/**
 * The stored key, or else `offered`, which it stores. One transaction, so two tabs get one key.
 * @param {string} name @param {SeatKey | null} offered @returns {Promise<SeatKey | null>}
 */
function stored(name, offered) {
  return new Promise((resolve, reject) => {
    setTimeout(reject, STORAGE_MS);
    const opening = indexedDB.open("stoneage-keys");
    opening.onerror = reject;
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore(STORE).createIndex("age", "createdMs");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, offered ? "readwrite" : "readonly");
      const store = transaction.objectStore(STORE);
      const found = store.get(name);
      found.onsuccess = () => {
        try {
          if (offered && !found.result) add(store, name, offered);
        } catch (uncloneable) {
          reject(uncloneable);
        }
      };
      transaction.oncomplete = () => resolve(found.result ?? offered);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null);
}

/** Past the limit, the oldest key goes. @param {IDBObjectStore} store @param {string} name @param {SeatKey} key */
function add(store, name, key) {
  const names = store.index("age").getAllKeys();
  names.onsuccess = () => names.result.length >= MAX_KEYS && store.delete(names.result[0]);
  store.put(key, name);
}
