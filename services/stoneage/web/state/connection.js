/** @import {Move, Receipt, Update} from "../types.js" */

import { backoff, Problem, requestWithRetry } from "../lib/api.js";
import { GameSocket } from "./game-socket.js";
import { Polling } from "./polling.js";

// Some networks neither refuse a socket nor let it through.
const POLL_UNLESS_OPEN_MS = 3000;
// While polling works, the socket is tried again at least this often.
const MAX_SOCKET_RETRY_MS = 30_000;

/**
 * @typedef {object} Listener
 * @property {() => {token?: string, after?: number}} hello
 * @property {(update: Update) => void} updated
 * @property {((news: any) => void) | null} heard null if the chat is not wanted
 * @property {() => void} stateChanged
 * @property {() => void} diverged
 * @property {(problem: Problem) => void} refused
 */

/** A game's line to the server: a WebSocket, and long polling for as long as none can be had. */
export class Connection {
  /** How the last news came, or that none can. @type {"opening" | "socket" | "polling" | "offline"} */
  state = "opening";
  /** @type {GameSocket | null} */
  #socket = null;
  /** @type {Polling | null} */
  #polling = null;
  #asksForExtras = true;
  #failures = 0;
  #timer = 0;
  #id;
  #listener;
  #signal;

  /** @param {string} id @param {Listener} listener @param {AbortSignal} signal */
  constructor(id, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    this.#signal = signal;
    // A phone that slept keeps connections that look open and are not.
    const wake = () => document.hidden || this.#probe();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    signal.addEventListener("abort", () => this.#close());
  }

  /** Starts afresh, with the token and the history that the listener has now. */
  open() {
    this.#close();
    if (this.#signal.aborted) return;
    if (this.state === "polling") this.#poll();
    this.#openSocket();
  }

  /** Reconnects after a delay, so that repeated history mismatches cannot flood the server. */
  reopen() {
    this.#close();
    this.#after(backoff(1), () => this.open());
  }

  /**
   * Sends a move until its outcome is known, and throws the Problem of a refusal. It goes by the
   * socket if that is its seat's, and otherwise by HTTP. A move that is sent twice acts once.
   * @param {string | undefined} token @param {{decision: number, move: Move}} body
   * @returns {Promise<Receipt>}
   */
  async move(token, body) {
    const socket = this.#socket;
    const outcome = socket?.live && socket.hello?.token === token ? await socket.move(body) : null;
    if (outcome instanceof Problem) {
      if (!outcome.retryable) throw outcome;
    } else if (outcome) {
      return outcome;
    }
    return requestWithRetry(`games/${this.#id}/moves`, { token, body }, this.#signal);
  }

  /** Whether the chat comes by the socket. */
  get bringsChat() {
    return Boolean(this.#socket?.live && this.#socket.hello?.chat);
  }

  #openSocket() {
    const { heard } = this.#listener;
    const extras = /** @type {const} */ ({ changes: true, chat: heard !== null });
    this.#socket = new GameSocket(this.#id, {
      hello: () => ({ ...this.#listener.hello(), ...(this.#asksForExtras && extras) }),
      heard: (news) => heard?.(news),
      updated: (update) => {
        this.#failures = 0;
        this.#stopPolling();
        this.#deliver("socket", update);
      },
      lost: (problem) => this.#socketLost(problem),
    });
    this.#after(POLL_UNLESS_OPEN_MS, () => this.#socket?.hello || this.#poll());
  }

  /** @param {Problem} [problem] */
  #socketLost(problem) {
    const worked = this.#socket?.live;
    this.#socket = null;
    if (problem?.code === "malformed" && this.#asksForExtras) {
      // A gateway of release 0.1.0 refuses a hello with a field that it does not know.
      this.#asksForExtras = false;
      return this.#openSocket();
    }
    if (problem && this.#heed(problem)) return;
    if (worked) return this.#drop();
    this.#poll();
    const longest = this.state === "polling" ? MAX_SOCKET_RETRY_MS : undefined;
    this.#after(backoff(this.#failures++, longest), () => this.#openSocket());
  }

  #poll() {
    this.#polling ??= new Polling(this.#id, {
      hello: this.#listener.hello,
      updated: (update) => {
        // After an outage a poll may be answered first, though a socket could be had too.
        if (this.state === "offline" && !this.#socket) {
          this.#failures = 0;
          this.#openSocket();
        }
        this.#deliver("polling", update);
      },
      failed: (problem) => this.#heed(problem) || this.#become("offline"),
    });
  }

  /** Acts on a problem that trying again cannot mend, and gives whether it was one. @param {Problem} problem */
  #heed(problem) {
    // `offline` is also the code of any answer that came from a proxy and not from the server.
    if (problem.retryable || problem.status >= 500 || problem.code === "offline") return false;
    this.#close();
    if (problem.code === "history_changed") this.#listener.diverged();
    else this.#listener.refused(problem);
    return true;
  }

  /** @param {"socket" | "polling"} way @param {Update} update */
  #deliver(way, update) {
    this.#become(way);
    this.#listener.updated(update);
  }

  /** @param {Connection["state"]} state */
  #become(state) {
    // The usual start changes nothing on the page, and a slow phone is spared a redraw.
    const news = state !== this.state && !(this.state === "opening" && state === "socket");
    this.state = state;
    if (news) this.#listener.stateChanged();
  }

  #probe() {
    if (!this.#socket || this.#polling) this.open();
    else this.#socket.probe();
  }

  #drop() {
    this.#close();
    this.#after(backoff(this.#failures++), () => this.open());
    this.#become("offline");
  }

  #close() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = null;
    this.#stopPolling();
  }

  #stopPolling() {
    this.#polling?.stop();
    this.#polling = null;
  }

  /** @param {number} ms @param {() => unknown} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
