import { t } from "../i18n/index.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { account } from "../state/account.js";
import { readSeeks, secondsNow, seeking } from "../state/seeking.js";
import { duration } from "./duration.js";

/** At a table from quick pairing, how long it waits. Its input is the game's id. @extends {Component<string>} */
class PairedNote extends Component {
  start() {
    addEventListener("seeks", () => this.draw(), { signal: this.signal });
    this.every(1000, () => this.draw());
    if (account) readSeeks();
  }

  render() {
    const left = seeking.seeks.find(({ game }) => game === this.input)?.join_within_seconds;
    if (typeof left !== "number") return null;
    return h("p", {}, t.pairing.waitsFor(duration(secondsNow(left, -1))));
  }
}

customElements.define("sa-paired-note", PairedNote);
