/** @import {Commit, Update, View} from "../types.js" */

import { asProblem, backoff, Problem, request } from "../lib/api.js";
import { seatIn } from "./links.js";
import { isOver } from "./status.js";

// The server answers a long poll within 25 s.
const POLL_TIMEOUT_MS = 35_000;
// A poll that brought nothing may have been answered at once, as by a gateway that is stopping.
const IDLE_PAUSE_MS = 1000;
// An ended game's view is always answered at once, and can still gain the offer of a rematch.
const ENDED_PAUSE_MS = 5000;

/**
 * @typedef {object} PollingListener
 * @property {() => {token?: string, after?: number}} hello
 * @property {(update: Update) => void} updated
 * @property {(problem: Problem) => void} failed
 */

/** Follows a game by long polling, and gives the updates that a socket would. */
export class Polling {
  #stopped = false;
  #asking = new AbortController();
  #timer = 0;
  #failures = 0;
  #id;
  #listener;

  /** @param {string} id @param {PollingListener} listener */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
    this.#poll(false);
  }

  stop() {
    this.#stopped = true;
    this.#asking.abort();
    clearTimeout(this.#timer);
  }

  /** @param {boolean} following whether the last poll worked, so that this one may wait for news */
  async #poll(following) {
    const { token, after = 0 } = this.#listener.hello();
    const update = await this.#read(token, after, following).catch(asProblem);
    if (this.#stopped) return;
    if (update instanceof Problem) {
      // A proxy may cut a long wait short. Only a plain request shows that the server is gone.
      const cutShort = following && update.code !== "history_changed";
      this.#next(cutShort ? IDLE_PAUSE_MS : backoff(this.#failures++), false);
      if (!cutShort) this.#listener.failed(update);
      return;
    }
    this.#failures = 0;
    const idle = following && update.view.seq === after;
    this.#next(isOver(update.view) ? ENDED_PAUSE_MS : idle ? IDLE_PAUSE_MS : 0, true);
    this.#listener.updated(following ? update : { ...update, seat: seatIn(update.view, token) });
  }

  /**
   * The newest view, and the commits that lead to it.
   * @param {string | undefined} token @param {number} after @param {boolean} wait
   * @returns {Promise<Update>}
   */
  async #read(token, after, wait) {
    /** @type {View} */
    const view = await this.#get(wait ? `?after=${after}` : "", token);
    /** @type {Commit[]} */
    const commits = [];
    for (let seq = after; seq !== view.seq; seq = after + commits.length) {
      const page = seq < view.seq ? (await this.#get(`/events?after=${seq}`, token)).commits : [];
      // The server has fewer commits than it had, so a failover lost some.
      if (!page.length) throw new Problem({ status: 409, code: "history_changed" });
      commits.push(...page.slice(0, view.seq - seq));
    }
    return { view, commits };
  }

  /** @param {string} route @param {string | undefined} token */
  #get(route, token) {
    const asking = new AbortController();
    this.#asking = asking;
    if (this.#stopped) asking.abort();
    const timer = setTimeout(() => asking.abort(), POLL_TIMEOUT_MS);
    // Through the cache, a second tab's poll would queue behind the first one's.
    const options = { token, signal: asking.signal, cache: /** @type {const} */ ("no-store") };
    return request(`games/${this.#id}${route}`, options).finally(() => clearTimeout(timer));
  }

  /** @param {number} ms @param {boolean} following */
  #next(ms, following) {
    this.#timer = setTimeout(() => this.#poll(following), ms);
  }
}
