/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { icon } from "../ui/icons.js";

const URGENT_SECONDS = 10;

/** @typedef {{session: GameSession, seat: number}} Clocked */

/**
 * A seat's time: a countdown while its decision is open, and else what is in its bank.
 * @extends {Component<Clocked>}
 */
class SeatClock extends Component {
  start() {
    this.every(250, () => this.draw());
  }

  render() {
    const { session, seat } = this.input;
    const { clock, days_off, decision, status } = session.latest;
    const away = days_off?.[seat];
    if (away) {
      const title = t.daysOff.away(nameOf(session.latest.players[seat]), away);
      return h("span.tag.days-off", { title }, t.daysOff.tag(away));
    }
    if (!clock || status !== "playing") return null;
    const bank = Math.ceil((clock.banks_ms[seat] ?? 0) / 1000);
    if (!clock.deadline || decision?.seat !== seat) {
      const text = t.table.bank(duration(bank));
      return clock.bank_seconds > 0 && h("span.bank", { title: text }, `+${duration(bank)}`);
    }
    const left = Math.max(0, Math.ceil((Date.parse(clock.deadline) - session.now()) / 1000));
    const title = t.table.deadline(new Date(clock.deadline).toLocaleString(t.code));
    return h(
      "span.countdown",
      { role: "timer", title, "data-urgent": left <= URGENT_SECONDS, "data-extra": left <= bank },
      icon("clock"),
      left > bank ? duration(left - bank) : duration(left),
      bank > 0 && h("small", {}, left > bank ? `+${duration(bank)}` : t.table.fromBank),
    );
  }
}

/** @param {number} seconds */
function duration(seconds) {
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return t.game.span(Math.floor(hours / 24) * 86400);
  /** @param {number} part */
  const two = (part) => String(part % 60).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

customElements.define("sa-clock", SeatClock);
