// An account's days off, on its own page and in its list of games.

import { t } from "../i18n/index.js";
import { asProblem, Problem, request } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h, submitting, times } from "../lib/dom.js";
import { SESSION } from "../state/account.js";
import { button, problemNote, select } from "../ui/controls.js";

/** @typedef {{allowance: number, left: number, until: string | null}} Status */

/** @extends {Component<undefined>} */
class DaysOff extends Component {
  /** @type {Status | null} */
  #status = null;
  /** @type {Problem | null} */
  #problem = null;
  #days = 1;

  start() {
    addEventListener("account", () => this.#ask("GET"), { signal: this.signal });
    this.#ask("GET");
  }

  /** @param {string} method @param {{days: number}} [body] */
  async #ask(method, body) {
    const send = (options = {}) =>
      request("me/days-off", { token: SESSION, ...options }).catch(asProblem);
    let answer = await send({ method, body });
    const focused = this.contains(document.activeElement);
    this.#problem = answer instanceof Problem ? answer : null;
    // Another device has changed them.
    if (this.#problem?.status === 409) answer = await send();
    if (!(answer instanceof Problem)) this.#status = answer;
    this.draw();
    if (focused) this.querySelector("button")?.focus();
  }

  render() {
    const status = this.#status;
    if (!status) return problemNote(this.#problem);
    const { allowance, left, until } = status;
    if (!allowance && !until) return null;
    return h(
      "section.fields.ruled",
      {},
      h("h2", {}, t.daysOff.title),
      h("p", {}, t.daysOff.intro),
      h(
        "p",
        { role: "status" },
        until && [h("b", {}, t.daysOff.youAreAway(until)), " "],
        t.daysOff.left(left, allowance),
      ),
      until
        ? h(
            "div.buttons",
            {},
            button(t.daysOff.end, () => this.#ask("DELETE")),
          )
        : left > 0 && this.#form(left),
      problemNote(this.#problem),
    );
  }

  /** @param {number} left */
  #form(left) {
    const days = Math.min(this.#days, left);
    const lengths = times(left, (index) => [String(index + 1), t.game.span((index + 1) * 86_400)]);
    /** @param {string} chosen */
    const choose = (chosen) => {
      this.#days = Number(chosen);
      this.draw();
    };
    return h(
      "form.join",
      { onsubmit: submitting(() => this.#ask("PUT", { days })) },
      select(t.daysOff.length, String(days), lengths, choose),
      h("button.button", { type: "submit" }, t.daysOff.take),
    );
  }
}

customElements.define("sa-days-off", DaysOff);
