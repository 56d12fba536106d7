// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold crypto.subtle from pages on plain
// HTTP, which is how a game on a home network is served.

const BLOCK_BYTES = 64;

const PRIMES = [2];
for (let number = 3; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  padded.set(message);
  padded[message.length] = 0x80;
  const blocks = new DataView(padded.buffer);
  blocks.setBigUint64(padded.length - 8, BigInt(message.length * 8));
  const state = Int32Array.from(INITIAL);
  for (let offset = 0; offset < padded.length; offset += BLOCK_BYTES) {
    compress(state, schedule(blocks, offset));
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (const [index, word] of state.entries()) digest.setInt32(index * 4, word);
  return new Uint8Array(digest.buffer);
}

/** @param {DataView} blocks @param {number} offset */
function schedule(blocks, offset) {
  const words = new Int32Array(64);
  for (let i = 0; i < 16; i++) words[i] = blocks.getInt32(offset + i * 4);
  for (let i = 16; i < 64; i++) {
    const [far, near] = [words[i - 15], words[i - 2]];
    const low = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const high = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[i] = words[i - 16] + low + words[i - 7] + high;
  }
  return words;
}

/** @param {Int32Array} state @param {Int32Array} words */
function compress(state, words) {
  const work = state.slice();
  for (let i = 0; i < 64; i++) {
    const [a, b, c, , e, f, g, h] = work;
    const chosen = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const major = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const mixed = h + chosen + CONSTANTS[i] + words[i];
    work.copyWithin(1, 0);
    work[4] += mixed;
    work[0] = mixed + major;
  }
  for (let i = 0; i < 8; i++) state[i] += work[i];
}

/** @param {Uint8Array} key of at most one block @param {Uint8Array} message */
export function hmac(key, message) {
  /** @param {number} pad @param {Uint8Array} tail */
  const keyed = (pad, tail) => {
    const block = new Uint8Array(BLOCK_BYTES).map((_, index) => (key[index] ?? 0) ^ pad);
    return sha256(Uint8Array.from([...block, ...tail]));
  };
  return keyed(0x5c, keyed(0x36, message));
}

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} bytes */
export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
