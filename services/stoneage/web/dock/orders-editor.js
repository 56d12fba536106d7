// The dialog in which a player gives standing orders.

/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { asProblem, Problem, requestWithRetry } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { signOrders } from "../state/signing.js";
import { button, checkbox, problemNote } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { BEST_FACES_FIRST, diceRanking, queueForm, queueList } from "./order-fields.js";

/**
 * @typedef {import("./order-fields.js").Placement} Placement
 * @typedef {{session: GameSession, seat: number}} Seated
 * @typedef {{gather: boolean, feed: boolean, dice: number[], place: Placement[], version: string}} Orders
 */

/** @extends {Component<Seated>} */
class OrdersEditor extends Component {
  /** @type {Orders | null} */
  #orders = null;
  /** @type {Placement} */
  #next = { type: "place", spot: "hunt", people: 1 };
  /** @type {Problem | null} */
  #problem = null;
  #saving = false;
  #queueEdited = false;
  /** The game's seq when the queue was last read. */
  #readAt = 0;

  start() {
    this.#read();
  }

  draw() {
    super.draw();
    // A move at the table may have used up a placement.
    const moved = this.input.session.latest.seq !== this.#readAt;
    if (moved && this.#orders?.place.length && !this.#queueEdited) this.#read();
  }

  /** @param {{method?: string, body?: object}} options @returns {Promise<Orders | Problem>} */
  #request(options = {}) {
    const { session, seat } = this.input;
    const asSeat = { ...options, token: session.tokens.get(seat) };
    return requestWithRetry(`games/${session.id}/orders`, asSeat, this.signal).catch(asProblem);
  }

  /** Keeps the choices made here, but for the queue. */
  async #read() {
    const seq = this.input.session.latest.seq;
    this.#readAt = seq;
    const stored = await this.#request();
    if (seq !== this.#readAt || this.#queueEdited) return;
    if (stored instanceof Problem) this.#problem = stored;
    else
      this.#orders = { ...(this.#orders ?? stored), place: stored.place, version: stored.version };
    this.draw();
  }

  /** @param {Orders} orders */
  async #save(orders) {
    if (this.#saving) return;
    this.#saving = true;
    this.draw();
    const signature = await signOrders(this.input.session.latest, this.input.seat, orders);
    const saved = await this.#request({ method: "PUT", body: { ...orders, signature } });
    this.#saving = false;
    if (this.signal.aborted) return;
    if (!(saved instanceof Problem)) return dialog.close();
    this.#problem = saved;
    if (saved.code === "orders_changed") {
      this.#queueEdited = false;
      await this.#read();
    }
    this.draw();
  }

  /** @param {Partial<Orders>} changes @param {string} [focus] what takes the focus afterwards */
  #change(changes, focus) {
    if (!this.#orders) return;
    this.#orders = { ...this.#orders, ...changes };
    this.#queueEdited ||= "place" in changes;
    this.#problem = null;
    this.draw();
    if (focus) /** @type {HTMLElement | null} */ (this.querySelector(focus))?.focus();
  }

  render() {
    const orders = this.#orders;
    if (!orders) return problemNote(this.#problem) ?? h("p", { role: "status" }, t.ui.connecting);
    const words = t.orders;
    const { gather, feed, dice } = orders;
    return [
      h("p.order-note", {}, words.intro),
      order(
        checkbox(words.gather, gather, (on) => this.#change({ gather: on })),
        words.gatherNote,
      ),
      order(
        checkbox(words.feed, feed, (on) => this.#change({ feed: on })),
        words.feedNote,
      ),
      order(
        checkbox(words.dice, dice.length > 0, (on) => {
          this.#change({ dice: on ? BEST_FACES_FIRST : [] });
        }),
        dice.length > 0 && words.diceNote,
        dice.length > 0 &&
          diceRanking(dice, (faces, moved) => {
            this.#change({ dice: faces }, `[data-face="${moved}"]`);
          }),
      ),
      this.#queue(orders.place),
      h(
        "div.dialog-actions.fields",
        {},
        problemNote(this.#problem),
        h(
          "div.buttons",
          {},
          button(t.ui.back, () => dialog.close()),
          button(this.#saving ? words.saving : words.save, () => this.#save(orders), ".primary"),
        ),
      ),
    ];
  }

  /** @param {Placement[]} queue */
  #queue(queue) {
    const { session, seat } = this.input;
    const { latest } = session;
    const due = latest.decision?.seat === seat && latest.decision.kind === "place";
    /** @param {Placement} next */
    const choose = (next) => {
      this.#next = next;
      this.draw();
    };
    return h(
      "section.fields.ruled",
      {},
      h("h3", {}, t.orders.queue),
      h("p.order-note", {}, t.orders.queueNote),
      queueList(queue, (place, focus) => this.#change({ place }, focus)),
      due && queue.length > 0 && h("p.hint", {}, t.orders.playedAtOnce),
      queueForm(latest, seat, queue, this.#next, choose, (place) => this.#change({ place })),
    );
  }
}

/** @param {import("../lib/dom.js").Child} box @param {string | false} note @param {import("../lib/dom.js").Child} [more] */
function order(box, note, more) {
  return h("div.order", {}, box, note && h("p.order-note", {}, note), more);
}

customElements.define("sa-orders", OrdersEditor);
