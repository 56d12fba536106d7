/** @import {Commit, View} from "../types.js" */

import { backoff, Problem } from "../lib/api.js";

const PING_AFTER_MS = 15_000;
const ANSWER_TIMEOUT_MS = 8000;

/**
 * @typedef {{view: View, commits: Commit[], seat?: number | null}} Update
 * @typedef {object} Listener
 * @property {() => {token?: string, after?: number}} hello
 * @property {(update: Update) => void} updated
 * @property {() => void} dropped
 * @property {() => void} diverged
 * @property {(problem: Problem) => void} refused
 */

/** A game's WebSocket. It pings when the line is quiet, and reconnects with backoff. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #url;
  #listener;
  #signal;

  /** @param {string} id @param {Listener} listener @param {AbortSignal} signal */
  constructor(id, listener, signal) {
    this.#url = new URL(`v1/games/${id}/ws`, document.baseURI).href.replace(/^http/, "ws");
    this.#listener = listener;
    this.#signal = signal;
    // A phone that slept keeps a socket that looks open and is not.
    const wake = () => document.hidden || this.#probe();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    signal.addEventListener("abort", () => this.#close());
  }

  open() {
    this.#close();
    if (this.#signal.aborted) return;
    const socket = new WebSocket(this.#url);
    socket.onopen = () => socket.send(JSON.stringify(this.#listener.hello()));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#after(ANSWER_TIMEOUT_MS, () => this.#drop());
  }

  /** Reconnects after a delay, so that repeated history mismatches cannot flood the server. */
  reopen() {
    this.#close();
    this.#after(backoff(1), () => this.open());
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(PING_AFTER_MS, () => this.#probe());
    if (message.type === "update") {
      this.#failures = 0;
      this.#listener.updated(message);
    } else if (message.type === "error") {
      const problem = new Problem(message.problem);
      if (problem.code === "history_changed") return this.#listener.diverged();
      if (problem.retryable || problem.status >= 500) return this.#drop();
      this.#close();
      this.#listener.refused(problem);
    }
  }

  #probe() {
    if (!this.#socket) return this.open();
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"type":"ping"}');
    this.#after(ANSWER_TIMEOUT_MS, () => this.#drop());
  }

  #drop() {
    this.#close();
    this.#after(backoff(this.#failures++), () => this.open());
    this.#listener.dropped();
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
