/** @import {Move, Receipt, Update, View} from "../types.js" */

import { Problem } from "../lib/api.js";
import { patched } from "../lib/json-patch.js";

const PING_AFTER_MS = 15_000;
const ANSWER_TIMEOUT_MS = 8000;
const MOVE_TIMEOUT_MS = 2000;

/**
 * @typedef {{token?: string, after?: number, changes?: true, chat?: boolean}} Hello
 * @typedef {object} SocketListener
 * @property {() => Hello} hello
 * @property {(update: Update) => void} updated
 * @property {(news: any) => void} heard the chat has changed
 * @property {(problem?: Problem) => void} lost the socket has closed, perhaps for a stated reason
 */

/** One WebSocket of a game, from its hello until it closes. It pings when the line is quiet. */
export class GameSocket {
  /** What it said when it opened. @type {Hello | null} */
  hello = null;
  /** The view that the next changes apply to. @type {View | null} */
  #view = null;
  /** @type {{decision: number, settle: (outcome: Receipt | Problem | null) => void}[]} */
  #unanswered = [];
  #timer = 0;
  #socket;
  #listener;

  /** @param {string} id @param {SocketListener} listener */
  constructor(id, listener) {
    const url = new URL(`v1/games/${id}/ws`, document.baseURI).href.replace(/^http/, "ws");
    this.#listener = listener;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => {
      this.hello = listener.hello();
      this.#socket.send(JSON.stringify(this.hello));
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#expectAnswer();
  }

  /** Whether it has delivered a view. */
  get live() {
    return this.#view !== null;
  }

  /**
   * @param {{decision: number, move: Move}} body
   * @returns {Promise<Receipt | Problem | null>} null if this socket did not learn the outcome
   */
  move(body) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        resolve(null);
        this.probe();
      }, MOVE_TIMEOUT_MS);
      /** @param {Receipt | Problem | null} outcome */
      const settle = (outcome) => {
        clearTimeout(timer);
        resolve(outcome);
      };
      // It stays listed after its timeout, so that a late answer is not taken for another move's.
      this.#unanswered.push({ decision: body.decision, settle });
      this.#socket.send(JSON.stringify(body));
    });
  }

  /** Gives the socket up unless the server answers soon. */
  probe() {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"type":"ping"}');
    this.#expectAnswer();
  }

  close() {
    clearTimeout(this.#timer);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const { settle } of this.#unanswered.splice(0)) settle(null);
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(PING_AFTER_MS, () => this.probe());
    switch (message.type) {
      case "update":
        return this.#update(message);
      case "accepted":
        return this.#answer(message.decision, { seq: message.seq, hash: message.hash });
      case "refused":
        return this.#answer(message.decision, new Problem(message.problem));
      case "retry":
        return this.#answer(message.decision, null);
      case "chat":
      case "said":
        return this.#listener.heard(message);
      case "error":
        return this.#lose(new Problem(message.problem));
    }
  }

  /** @param {any} message */
  #update({ view: whole, changes, commits, seat }) {
    const view = whole ?? (this.#view && patched(this.#view, changes));
    if (!view) return this.#lose();
    // A first view that is older than what the page has means that a failover lost commits.
    if (!this.live && view.seq < (this.hello?.after ?? 0)) {
      return this.#lose(new Problem({ status: 409, code: "history_changed" }));
    }
    this.#view = view;
    this.#listener.updated({ view, commits, seat });
  }

  /** @param {number} decision @param {Receipt | Problem | null} outcome */
  #answer(decision, outcome) {
    const index = this.#unanswered.findIndex((each) => each.decision === decision);
    if (index >= 0) this.#unanswered.splice(index, 1)[0].settle(outcome);
  }

  /** @param {Problem} [problem] */
  #lose(problem) {
    this.close();
    this.#listener.lost(problem);
  }

  #expectAnswer() {
    this.#after(ANSWER_TIMEOUT_MS, () => this.#lose());
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
