/** @import {Problem} from "../lib/api.js" */

import { t } from "../i18n/index.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { checkbox, problemNote } from "../ui/controls.js";
import { pushState, turnPushOff, turnPushOn } from "./push.js";

/** Turns Web Push on or off for this browser. @extends {Component<null>} */
class PushSwitch extends Component {
  /** @type {Problem | null} */
  #problem = null;
  /** What is being switched to. @type {boolean | null} */
  #wanted = null;

  render() {
    const state = pushState();
    if (state === "absent") return null;
    if (state === "unsupported" || state === "denied") return h("p.quiet", {}, t.notices[state]);
    const on = this.#wanted ?? state === "on";
    return [checkbox(t.notices.push, on, (to) => this.#switch(to)), problemNote(this.#problem)];
  }

  /** @param {boolean} on */
  async #switch(on) {
    if (this.#wanted !== null) return this.draw();
    this.#wanted = on;
    this.#problem = (await (on ? turnPushOn() : turnPushOff())) ?? null;
    this.#wanted = null;
    this.draw();
  }
}

customElements.define("sa-push-switch", PushSwitch);
