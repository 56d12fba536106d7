/** @import {View} from "../types.js" */
/** @import {GameHistory} from "./game-history.js" */

import { asProblem, backoff, Problem } from "../lib/api.js";
import { stepDurationMs } from "./playback.js";

const MIN_STEP_MS = 150;

/** Stepping, scrubbing and playing through a game's past. */
export class Replay {
  /** The step that is asked for; `view` follows as soon as it has been fetched. */
  step;
  view;
  playing = false;
  /** @type {Problem | null} */
  problem = null;
  #loading = false;
  #closed = false;
  #timer = 0;
  #failures = 0;
  #history;
  #changed;

  /** @param {GameHistory} history @param {View} view @param {() => void} changed */
  constructor(history, view, changed) {
    this.#history = history;
    this.#changed = changed;
    this.view = view;
    this.step = this.shownStep;
  }

  get lastStep() {
    return this.#history.steps.length - 1;
  }

  /** The step of `view`. It differs from `step` while that one loads, or cannot be loaded. */
  get shownStep() {
    return this.#stepOf(this.view.seq);
  }

  /** Goes to the step that holds a commit. @param {number} seq */
  seekCommit(seq) {
    this.seek(this.#stepOf(seq));
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.#show(step);
  }

  play() {
    clearTimeout(this.#timer);
    this.playing = true;
    this.#show(this.step < this.lastStep ? this.step + 1 : 0);
  }

  pause() {
    this.playing = false;
    clearTimeout(this.#timer);
    this.#changed();
  }

  /** Stops for good: nothing is played or retried any more. */
  close() {
    this.#closed = true;
    this.pause();
  }

  /** @param {number} seq */
  #stepOf(seq) {
    const step = this.#history.steps.findIndex((end) => end >= seq);
    return step < 0 ? this.lastStep : step;
  }

  /** One request at a time, however fast the slider moves. @param {number} step */
  async #show(step) {
    this.step = Math.max(0, Math.min(step, this.lastStep));
    this.#changed();
    if (this.#loading) return;
    this.#loading = true;
    for (let shown = -1; shown !== this.step; ) {
      shown = this.step;
      const view = await this.#history.viewAt(this.#history.steps[shown]).catch(asProblem);
      this.problem = view instanceof Problem ? view : null;
      if (!(view instanceof Problem)) this.view = view;
      this.#changed();
    }
    this.#loading = false;
    this.#failures = this.problem ? this.#failures + 1 : 0;
    if (!this.playing || this.problem || this.step === this.lastStep) {
      this.pause();
      if (this.#closed || !this.problem?.retryable) return;
      this.#timer = setTimeout(() => this.#show(this.step), backoff(this.#failures));
      return;
    }
    const ms = Math.max(MIN_STEP_MS, stepDurationMs(this.#history.stepAt(this.view.seq)));
    this.#timer = setTimeout(() => this.play(), ms);
  }
}
