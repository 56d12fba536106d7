/** @import {Amounts, Decision, Hint, Move, ResolveDecision, View} from "../types.js" */

import { asProblem, Problem, request } from "../lib/api.js";
import { settings } from "../lib/settings.js";

/**
 * A choice that is not confirmed yet. Fields that are unset default to the server's proposal.
 * @typedef {object} Draft
 * @property {string} [spot]
 * @property {number} [people]
 * @property {Amounts} [pay]
 * @property {Amounts} [take]
 * @property {number[]} [tools]
 * @property {number[]} [one_use]
 * @property {number} [face]
 * @property {"decline" | "starve" | "take"} [asking] an extra panel that comes before the move
 * @property {Hint} [hint]
 */

/**
 * What a Turn needs of the game session that owns it.
 * @typedef {object} TurnHost
 * @property {string} id
 * @property {View} view
 * @property {View} latest
 * @property {Map<number, string>} tokens
 * @property {object | null} replay
 * @property {{shownUntil: number}} playback
 * @property {AbortSignal} signal
 * @property {(problem: Problem | null) => void} report
 * @property {() => number} lagAllowedMs
 * @property {() => void} changed
 * @property {() => void} refresh
 * @property {(seat: number, body: {decision: number, move: Move}) => Promise<boolean>} move
 */

/** The open decision of a seat at this screen, from the first click until it is answered. */
export class Turn {
  /** @type {Draft} */
  draft = {};
  // The id of the last decision that was drafted, sent, confirmed by a person, or refused.
  #drafted = 0;
  #sent = 0;
  #confirmed = 0;
  #refused = 0;
  /** The round and seat for which "gather everywhere" was chosen. */
  #gathering = "";
  #timer = 0;
  #session;

  /** @param {TurnHost} session */
  constructor(session) {
    this.#session = session;
  }

  /** The decision that a person here is to answer. @returns {Decision | null} */
  get decision() {
    const open = this.#open();
    return open && !this.#automatic(open) ? open : null;
  }

  /** The decision whose answer a person has confirmed, until the table moves on. */
  get answered() {
    const { decision } = this.#session.view;
    return decision?.id === this.#sent && this.#sent === this.#confirmed ? decision : null;
  }

  reset() {
    this.#drafted = this.#sent = this.#refused = 0;
  }

  /** To be called whenever the table has changed. */
  follow() {
    const { view, playback, signal } = this.#session;
    if (view.decision && view.decision.id !== this.#drafted) {
      this.#drafted = view.decision.id;
      this.draft = {};
    }
    clearTimeout(this.#timer);
    const open = this.#open();
    const move = open && this.#automatic(open);
    if (!move) return;
    // Let the previous step, such as a roll, finish showing first, if the clock allows it.
    const wait = Math.min(playback.shownUntil - performance.now(), this.#session.lagAllowedMs());
    this.#timer = setTimeout(() => signal.aborted || this.play(move), wait);
  }

  /** @param {Draft} draft */
  choose(draft) {
    this.draft = draft;
    this.#session.changed();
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
    this.#session.changed();
    if (await this.#session.move(open.seat, { decision: open.id, move })) return;
    this.#refused = open.id;
    if (this.#sent === open.id) this.#sent = 0;
    this.#session.refresh();
  }

  gatherEverywhere() {
    const open = this.#open();
    if (!open) return;
    this.#gathering = this.#roundAndSeat(open);
    const move = this.#automatic(open);
    if (move) this.play(move);
  }

  /** Makes the hinted move the draft, which the player may still change. */
  async askForHint() {
    const session = this.#session;
    const token = session.tokens.get(this.decision?.seat ?? -1);
    /** @type {Hint | Problem} */
    const hint = await request(`games/${session.id}/hint`, { token }).catch(asProblem);
    session.report(hint instanceof Problem ? hint : null);
    if (!(hint instanceof Problem) && hint.decision === this.decision?.id) {
      const { type, ...choice } = hint.move;
      const none = type === "use_tools" ? { tools: [], one_use: [] } : {};
      const asking = type === "take_resources" ? "take" : undefined;
      this.choose({ ...none, ...choice, asking, hint });
    }
  }

  #open() {
    const { view, latest, tokens, replay } = this.#session;
    const { decision } = view;
    if (!decision || replay || !tokens.has(decision.seat)) return null;
    const current = decision.id === latest.decision?.id && decision.id !== this.#sent;
    const { resigned, stand_in } = latest.players[decision.seat];
    return current && !resigned && !stand_in ? decision : null;
  }

  /** @param {Decision} decision @returns {Move | null} */
  #automatic(decision) {
    if (decision.id === this.#refused) return null;
    if (decision.kind === "resolve" && this.#gathering === this.#roundAndSeat(decision)) {
      const [spot] = freeSpots(decision);
      if (spot) return { type: "resolve", spot };
    }
    // Any move resets the player's missed moves, so an unattended page must not send one.
    const away = this.#session.view.players[decision.seat].misses > 0;
    return settings.forced && !away ? decision.forced : null;
  }

  /** @param {Decision} decision */
  #roundAndSeat({ seat }) {
    return `${this.#session.view.round} ${seat}`;
  }
}

/** The spots that ask no payment, in the server's order. @param {ResolveDecision} decision */
export function freeSpots({ spots }) {
  return Object.keys(spots).filter((spot) => !spots[spot].payments);
}
