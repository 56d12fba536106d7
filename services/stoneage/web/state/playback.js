/** @import {Commit, View} from "../types.js" */
/** @import {GameHistory} from "./game-history.js" */

import { asProblem } from "../lib/api.js";
import { PACES, settings } from "../lib/settings.js";

// A page that is further behind than this, as after a long sleep, jumps to the present.
const MAX_STEPS_BEHIND = 60;
const DEFAULT_STEP_MS = 550;
// While skipping through bots' moves, the table is redrawn at most this often, to avoid flicker.
const SKIPPED_STEP_MS = 400;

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
export function stepDurationMs(step) {
  const times = step.flatMap(({ events }) => events.map(({ type }) => SHOW_MS[type] ?? 0));
  return Math.max(DEFAULT_STEP_MS, ...times) * (PACES[settings.pace] ?? 1);
}

/**
 * @typedef {object} PlaybackHost
 * @property {(commit: Commit) => boolean} isOwn
 * @property {() => number} lagAllowedMs how long the table may still lag behind the game
 * @property {() => void} shown
 */

/** Bots move at once. This shows their moves one at a time, so that a person can follow. */
export class Playback {
  /** @type {View | null} */
  view = null;
  shownUntil = 0;
  #running = false;
  #skipping = false;
  #wake = () => {};
  #history;
  #host;

  /** @param {GameHistory} history @param {PlaybackHost} host */
  constructor(history, host) {
    this.#history = history;
    this.#host = host;
  }

  get stepsBehind() {
    return this.#ahead().length;
  }

  skip() {
    this.#skipping = this.#running;
    this.#wake();
  }

  async catchUp() {
    const { latest, commits } = this.#history;
    if (!latest) return;
    // A view that was shown ahead of the log may turn out not to be in it.
    if (this.view && this.view.hash !== commits[this.view.seq - 1]?.hash) this.view = null;
    // A view of the same seq may still have changed names or a newer server time.
    if (!this.view || this.view.seq === latest.seq) this.view = latest;
    if (this.#shouldSkip() && !this.#botsMoveNext()) this.#wake();
    if (this.#running) return;
    this.#running = true;
    while (this.stepsBehind) await this.#advance();
    this.#running = this.#skipping = false;
  }

  #ahead() {
    const { view } = this;
    const last = this.#history.latest?.seq ?? 0;
    return view ? this.#history.steps.filter((seq) => seq > view.seq && seq <= last) : [];
  }

  #shouldSkip() {
    const noTime = this.#skipping || document.hidden || this.#host.lagAllowedMs() <= 0;
    return noTime || settings.pace === "instant" || this.stepsBehind > MAX_STEPS_BEHIND;
  }

  async #advance() {
    const [next] = this.#ahead();
    const step = this.#history.stepAt(next);
    if (!this.#host.isOwn(step[0])) {
      if (!this.#shouldSkip()) await this.#hold(this.shownUntil - performance.now());
      else if (this.#botsMoveNext()) await this.#hold(SKIPPED_STEP_MS);
    }
    const past = this.#shouldSkip() ? null : await this.#history.viewAt(next).catch(asProblem);
    // Jump to the latest view if this one failed to load, or if the history changed meanwhile.
    const usable = past && "hash" in past && past.hash === this.#history.commits[next - 1]?.hash;
    this.view = usable ? past : this.#history.latest;
    this.shownUntil = performance.now() + stepDurationMs(step);
    this.#host.shown();
  }

  #botsMoveNext() {
    const { status, decision, players } = this.#history.latest ?? {};
    return status === "playing" && (!decision || Boolean(players?.[decision.seat].bot));
  }

  /** @param {number} ms */
  #hold(ms) {
    return new Promise((resume) => {
      this.#wake = () => resume(null);
      setTimeout(resume, Math.min(ms, this.#host.lagAllowedMs()));
    });
  }
}
