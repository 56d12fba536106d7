/** @import {Amounts, Decision, Hint, Move, Resolving} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */
import { asProblem, call, Problem } from "../lib/api.js";
import { settings } from "../lib/settings.js";

/**
 * A choice that is not confirmed yet. What it leaves out is as the server proposes.
 * @typedef {object} Draft
 * @property {string} [spot]
 * @property {number} [people]
 * @property {Amounts} [pay]
 * @property {Amounts} [take]
 * @property {number[]} [tools]
 * @property {number[]} [one_use]
 * @property {number} [face]
 * @property {"decline" | "starve" | "take"} [asking] a step of its own, before the move
 * @property {Hint} [hint]
 */

/** The open decision of a seat at this screen, from the first click until it is answered. */
export class Turn {
  /** @type {Draft} */
  draft = {};
  #drafted = 0;
  #sent = 0;
  #confirmed = 0;
  #refused = 0;
  /** The round and seat for which "gather everywhere" was chosen. */
  #gathering = "";
  #timer = 0;
  #sitting;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.#sitting = sitting;
  }

  /** The decision that a person here is to answer. @returns {Decision | null} */
  get decision() {
    const open = this.#open();
    return open && !this.#automatic(open) ? open : null;
  }

  /** The decision whose answer a person has confirmed, until the table moves on. */
  get answered() {
    const { decision } = this.#sitting.view;
    return decision?.id === this.#sent && this.#sent === this.#confirmed ? decision : null;
  }

  reset() {
    this.#drafted = this.#sent = this.#refused = 0;
  }

  /** To be called whenever the table has changed. */
  follow() {
    const { view, pacer, signal } = this.#sitting;
    if (view.decision && view.decision.id !== this.#drafted) {
      this.#drafted = view.decision.id;
      this.draft = {};
    }
    clearTimeout(this.#timer);
    const open = this.#open();
    const move = open && this.#automatic(open);
    if (!move) return;
    // The roll before stays in sight for its time, as far as the clock allows.
    const wait = Math.min(pacer.heldUntil - performance.now(), this.#sitting.patienceMs());
    this.#timer = setTimeout(() => signal.aborted || this.play(move), wait);
  }

  /** @param {Draft} draft */
  choose(draft) {
    this.draft = draft;
    this.#sitting.changed();
  }

  /** @param {Draft} changes */
  amend(changes) {
    this.choose({ ...this.draft, hint: undefined, ...changes });
  }

  /** @param {Move} move */
  async play(move) {
    const open = this.#open();
    if (!open) return;
    if (this.decision) this.#confirmed = open.id;
    this.#sent = open.id;
    this.#sitting.changed();
    if (await this.#sitting.post(open.seat, "moves", { decision: open.id, move })) return;
    this.#refused = open.id;
    if (this.#sent === open.id) this.#sent = 0;
    this.#sitting.refresh();
  }

  gatherEverywhere() {
    const open = this.#open();
    if (!open) return;
    this.#gathering = this.#visit(open);
    const move = this.#automatic(open);
    if (move) this.play(move);
  }

  /** Makes the hinted move the draft, which the player may still change. */
  async askForHint() {
    const sitting = this.#sitting;
    const token = sitting.tokens.get(this.decision?.seat ?? -1);
    /** @type {Hint | Problem} */
    const hint = await call(`games/${sitting.id}/hint`, { token }).catch(asProblem);
    if (hint instanceof Problem) {
      sitting.problem = hint;
      sitting.changed();
    } else if (hint.decision === this.decision?.id) {
      const { type, ...choice } = hint.move;
      const none = type === "use_tools" ? { tools: [], one_use: [] } : {};
      const asking = type === "take_resources" ? "take" : undefined;
      this.choose({ ...none, ...choice, asking, hint });
    }
  }

  #open() {
    const { view, latest, tokens, replay } = this.#sitting;
    const { decision } = view;
    if (!decision || replay || !tokens.has(decision.seat)) return null;
    const current = decision.id === latest.decision?.id && decision.id !== this.#sent;
    const { resigned, stand_in } = latest.players[decision.seat];
    return current && !resigned && !stand_in ? decision : null;
  }

  /** @param {Decision} decision @returns {Move | null} */
  #automatic(decision) {
    if (decision.id === this.#refused) return null;
    if (decision.kind === "resolve" && this.#gathering === this.#visit(decision)) {
      const [spot] = freeSpots(decision);
      if (spot) return { type: "resolve", spot };
    }
    // A move tells the server that its player is back, which an unattended page must not claim.
    const away = this.#sitting.view.players[decision.seat].misses > 0;
    return settings.forced && !away ? decision.forced : null;
  }

  /** @param {Decision} decision */
  #visit({ seat }) {
    return `${this.#sitting.view.round} ${seat}`;
  }
}

/** The spots that ask no payment, in the server's order. @param {Resolving} decision */
export function freeSpots({ spots }) {
  return Object.keys(spots).filter((spot) => !spots[spot].payments);
}
