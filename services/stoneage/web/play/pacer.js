/** @import {Commit, View} from "../types.js" */
/** @import {Chronicle} from "./chronicle.js" */
import { asProblem } from "../lib/api.js";
import { PACES, settings } from "../lib/settings.js";

// Further behind than this, as after a long sleep, nobody wants to watch it all.
const MOST_STEPS_BEHIND = 60;
const PLAIN_STEP_MS = 550;
// In a hurry, a run of bots' moves is shown no more often than this, or the table would flicker.
const HURRIED_STEP_MS = 400;

/** @type {Record<string, number>} */
const SHOW_MS = {
  PeoplePlaced: 700,
  DiceRolled: 1150,
  GoodsGathered: 800,
  CardBought: 1200,
  BuildingBought: 1200,
  PersonBorn: 800,
  ToolGained: 800,
  AgricultureGained: 800,
  RoundEnded: 1700,
};

/** How long a step stays on the table. @param {Commit[]} step */
export function showingTime(step) {
  const times = step.flatMap(({ events }) => events.map(({ type }) => SHOW_MS[type] ?? 0));
  return Math.max(PLAIN_STEP_MS, ...times) * (PACES[settings.pace] ?? 1);
}

/**
 * @typedef {object} Stage
 * @property {(commit: Commit) => boolean} isOwn
 * @property {() => number} patienceMs how long the table may still lag behind the game
 * @property {() => void} shown
 */

/** Bots move at once. This shows their moves one at a time, so that a person can follow. */
export class Pacer {
  /** @type {View | null} */
  view = null;
  heldUntil = 0;
  #running = false;
  #skipping = false;
  #wake = () => {};
  #chronicle;
  #stage;

  /** @param {Chronicle} chronicle @param {Stage} stage */
  constructor(chronicle, stage) {
    this.#chronicle = chronicle;
    this.#stage = stage;
  }

  get stepsBehind() {
    return this.#ahead().length;
  }

  skip() {
    this.#skipping = this.#running;
    this.#wake();
  }

  async catchUp() {
    const { latest } = this.#chronicle;
    // The same commit can come with other names, or a newer time.
    if (!this.view || this.view.seq === latest?.seq) this.view = latest;
    if (this.#hurried() && !this.#botsGoOn()) this.#wake();
    if (this.#running) return;
    this.#running = true;
    while (this.stepsBehind) await this.#advance();
    this.#running = this.#skipping = false;
  }

  #ahead() {
    const { view } = this;
    const last = this.#chronicle.latest?.seq ?? 0;
    return view ? this.#chronicle.steps.filter((seq) => seq > view.seq && seq <= last) : [];
  }

  #hurried() {
    const impatient = this.#skipping || document.hidden || this.#stage.patienceMs() <= 0;
    return impatient || settings.pace === "instant" || this.stepsBehind > MOST_STEPS_BEHIND;
  }

  async #advance() {
    const [next] = this.#ahead();
    const step = this.#chronicle.stepAt(next);
    if (!this.#stage.isOwn(step[0])) {
      if (!this.#hurried()) await this.#hold(this.heldUntil - performance.now());
      else if (this.#botsGoOn()) await this.#hold(HURRIED_STEP_MS);
    }
    const past = this.#hurried() ? null : await this.#chronicle.viewAt(next).catch(asProblem);
    // A view that cannot be had is skipped, and one from a history since replaced is dropped.
    const usable = past && "hash" in past && past.hash === this.#chronicle.commits[next - 1]?.hash;
    this.view = usable ? past : this.#chronicle.latest;
    this.heldUntil = performance.now() + showingTime(step);
    this.#stage.shown();
  }

  #botsGoOn() {
    const { status, decision, players } = this.#chronicle.latest ?? {};
    return status === "playing" && (!decision || Boolean(players?.[decision.seat].bot));
  }

  /** @param {number} ms */
  #hold(ms) {
    return new Promise((resume) => {
      this.#wake = () => resume(null);
      setTimeout(resume, Math.min(ms, this.#stage.patienceMs()));
    });
  }
}
