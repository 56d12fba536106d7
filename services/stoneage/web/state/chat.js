/** @import {Commit, Player, View} from "../types.js" */

import { asProblem, Problem, request } from "../lib/api.js";
import { embedded } from "../lib/navigation.js";
import { load, save } from "../lib/storage.js";

const POLL_MS = 4000;
const GAMES_REMEMBERED = 50;
const MAX_MESSAGES = 200;
// A platform answers for its users, so its tables have a chat only if it asks for one.
const askedFor = new URLSearchParams(location.search).get("chat") === "1";

/** @typedef {{id: string, seat: number | null, text: string, at: string}} Message */
/** @typedef {{type?: string, messages: Message[], open?: boolean, platform?: boolean}} News */

/**
 * What the chat needs of its game.
 * @typedef {{id: string, ready: boolean, latest: View, me: Player | null, signal: AbortSignal,
 *   tokens: Map<number, string>, history: {commits: Commit[]}, changed: () => void}} Table
 */

/** A table's chat. It comes by the socket, and is polled for while that does not bring it. */
export class Chat {
  wanted = askedFor || !embedded;
  /** Whether the panel is open. */
  expanded = false;
  /** Whether the server still takes messages. */
  open = true;
  /** What has come since the page was opened, for a screen reader. @type {Message[]} */
  fresh = [];
  /** @type {Message[] | null} */
  #messages = null;
  #platform = false;
  /** Counts what has been heard, so that a slow answer does not replace something newer. */
  #version = 0;
  #seating = 0;
  /** @type {{game: string, readUpTo: string, muted: string[]}} */
  #saved;
  #session;
  #isPushed;
  #hasSeenView = false;

  /** @param {Table} session @param {() => boolean} isPushed */
  constructor(session, isPushed) {
    this.#session = session;
    const game = session.id;
    this.#saved = savedChats().find((each) => each.game === game) ?? {
      game,
      readUpTo: "",
      muted: [],
    };
    this.#isPushed = isPushed;
    const timer = this.wanted ? setInterval(() => this.#poll(), POLL_MS) : 0;
    session.signal.addEventListener("abort", () => clearInterval(timer));
  }

  get shown() {
    return this.#messages !== null && (askedFor || !this.#platform) && this.#hasCompany();
  }

  get messages() {
    return (this.#messages ?? []).filter(({ seat }) => !this.isMuted(seat));
  }

  get unread() {
    const { readUpTo } = this.#saved;
    return this.messages.filter((each) => each.at > readUpTo && !this.isOwn(each)).length;
  }

  /** @param {Message} message */
  isOwn({ seat }) {
    return this.#session.tokens.has(seat ?? -1);
  }

  /** Whoever has left cannot be told from one who was muted. @param {number | null} seat */
  isMuted(seat) {
    const { muted } = this.#saved;
    return muted.length > 0 && (seat === null || muted.includes(this.#sitter(seat)));
  }

  /** @param {number} seat @param {boolean} on */
  mute(seat, on) {
    const others = this.#saved.muted.filter((each) => each !== this.#sitter(seat));
    this.#saved.muted = on ? [...others, this.#sitter(seat)] : others;
    this.fresh = [];
    this.#save();
    this.#changed();
  }

  /** @param {boolean} expanded */
  expand(expanded) {
    this.expanded = expanded;
    this.#changed();
  }

  /** @param {News} news */
  hear({ type, messages, open, platform }) {
    const before = this.#messages;
    const known = new Set(before?.map(({ id }) => id));
    const added = messages.filter(({ id }) => !known.has(id));
    const all = type === "said" ? [...(before ?? []), ...added] : messages;
    const same = JSON.stringify(all) === JSON.stringify(before) && (open ?? true) === this.open;
    this.#version++;
    if (same) return;
    this.#messages = all.slice(-MAX_MESSAGES);
    this.open = open ?? this.open;
    this.#platform = platform ?? this.#platform;
    const latest = before?.at(-1)?.at ?? "";
    const news = added.filter((each) => each.at >= latest && !this.isOwn(each));
    this.fresh = before ? news.filter(({ seat }) => !this.isMuted(seat)) : [];
    this.#changed();
  }

  /** Called with each new view. When a player leaves, their messages lose their seat. */
  followSeats() {
    if (this.wanted && !this.#hasSeenView) this.#poll();
    this.#hasSeenView = true;
    const { status, seq } = this.#session.latest;
    const moved = this.#seating > 0 && this.#seating !== seq;
    this.#seating = status === "waiting" ? seq : 0;
    if (moved && this.#messages?.length) this.reload();
  }

  async reload() {
    const version = this.#version;
    const answer = await request(this.#path, { token: this.token }).catch(asProblem);
    if (answer instanceof Problem || this.#session.signal.aborted) return;
    if (version === this.#version) this.hear(answer);
    else this.reload();
  }

  /** @param {string} text @param {string} idempotencyKey @returns {Promise<Problem | null>} */
  async say(text, idempotencyKey) {
    const options = { token: this.token, body: { text }, idempotencyKey };
    const answer = await request(this.#path, options).catch(asProblem);
    if (answer instanceof Problem) return answer;
    this.hear({ type: "said", messages: [answer] });
    return null;
  }

  get token() {
    return this.#session.tokens.get(this.#session.me?.seat ?? -1);
  }

  get #path() {
    return `games/${this.#session.id}/chat`;
  }

  #poll() {
    const outdated = this.#messages === null || (this.open && this.shown);
    if (outdated && this.#hasCompany() && !this.#isPushed() && !document.hidden) this.reload();
  }

  /** Bots do not talk, and people at one screen need no chat. */
  #hasCompany() {
    const { ready, tokens } = this.#session;
    const people = ready ? this.#session.latest.players.filter(({ bot }) => !bot) : [];
    return people.length > 1 && people.some(({ seat }) => !tokens.has(seat));
  }

  /** Tells a seat's player from those who left it before. @param {number} seat */
  #sitter(seat) {
    const left = this.#session.history.commits.filter(
      ({ cause }) => cause?.action === "leave" && cause.seat === seat,
    );
    return `${seat}:${left.length}`;
  }

  #changed() {
    const latest = this.#messages?.at(-1)?.at ?? "";
    if (this.expanded && latest > this.#saved.readUpTo) {
      this.#saved.readUpTo = latest;
      this.#save();
    }
    if (this.shown) this.#session.changed();
  }

  #save() {
    const others = savedChats().filter(({ game }) => game !== this.#saved.game);
    save("chats", [this.#saved, ...others].slice(0, GAMES_REMEMBERED));
  }
}

/** @returns {{game: string, readUpTo: string, muted: string[]}[]} */
function savedChats() {
  return load("chats") ?? [];
}
