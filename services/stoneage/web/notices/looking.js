/** @import {GameSession} from "../state/game-session.js" */

import { SESSION } from "../state/account.js";
import { isOver } from "../state/status.js";
import { closeMessages, pushState, syncPush } from "./push.js";

const RENEW_MS = 10_000;

/**
 * Tells the server while a table is in sight, so that nobody is told what they can see. A guest
 * with no push sends nothing.
 */
export class Looking {
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** The tokens whose seats the server takes to be looking. @type {string[]} */
  #told = [];
  #seats = "";
  #session;

  /** @param {GameSession} session */
  constructor(session) {
    const { signal } = session;
    this.#session = session;
    const timer = setInterval(() => this.#report(), RENEW_MS);
    document.addEventListener("visibilitychange", () => this.#report(), { signal });
    addEventListener("push", () => this.#report(), { signal });
    addEventListener("pagehide", () => this.#lookAway(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#lookAway();
    });
  }

  /** Call it whenever the page's seats may have changed. */
  follow() {
    const seats = [...this.#session.tokens.values()].join();
    if (seats === this.#seats) return;
    this.#seats = seats;
    syncPush();
    this.#report();
  }

  #report() {
    const { id, ready, latest, tokens } = this.#session;
    if (document.hidden || !ready || isOver(latest)) return this.#lookAway();
    const hasPush = pushState() === "on";
    this.#told = [...tokens.values()].filter((token) => hasPush || token === SESSION);
    this.#send("PUT");
    closeMessages(`games/${id}`);
  }

  #lookAway() {
    // Whoever saw the end stays counted as looking until that lapses, and so is not told of it.
    if (this.#told.length && this.#session.ready && !isOver(this.#session.latest)) {
      this.#send("DELETE");
    }
    this.#told = [];
  }

  /** A request that is lost does no harm: a look lapses. @param {string} method */
  #send(method) {
    for (const token of this.#told) {
      const init = { method, headers: { Authorization: `Bearer ${token}` }, keepalive: true };
      fetch(`v1/games/${this.#session.id}/looking/${this.#tab}`, init).catch(() => null);
    }
  }
}
