/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { nextGame } from "../notices/next-game.js";
import { isOver } from "../state/status.js";
import { iconButton } from "../ui/controls.js";
import { lines } from "./log.js";

// A tab that was out of sight for this long counts as opened afresh.
const AWAY_MS = 60_000;

/** What happened since the player's last move. It stays until they move again or close it. */
export class SinceLastMove {
  /** The seq of that move; null while nothing is shown. @type {number | null | undefined} */
  #after;
  #hiddenAt = Number.POSITIVE_INFINITY;
  #session;

  /** @param {GameSession} session */
  constructor(session) {
    this.#session = session;
    const { signal } = session;
    document.addEventListener("visibilitychange", () => this.#visibilityChanged(), { signal });
  }

  render() {
    const session = this.#session;
    const { history, tokens, view } = session;
    if (!history.loaded || !tokens.size || this.#after === null) return null;
    const last = this.#lastMove();
    const missed = history.commits.slice(last, view.seq);
    // Before a player's first move, a bot's opening is nothing that they were away for.
    const news = missed.some(({ cause }) => cause?.move && (last > 0 || cause.by === "player"));
    if (this.#after === undefined) this.#after = news && !isOver(view) ? last : null;
    if (this.#after !== last || !news || session.replay) return null;
    const close = () => {
      this.#after = null;
      session.changed();
    };
    const title = last ? t.notices.since : t.notices.soFar;
    const first = missed.findIndex(({ cause }) => cause);
    return h(
      "section.since.paper",
      { "aria-label": title },
      h("div.since-head", {}, h("h2", {}, title), iconButton("close", t.ui.close, close)),
      h("ol.story", { tabindex: 0, "aria-label": title }, lines(session, missed.slice(first))),
      session.turn.decision && nextGame(session.id),
    );
  }

  #lastMove() {
    const { history, tokens } = this.#session;
    const own = history.commits.findLast(
      ({ cause }) => cause?.move && cause.by === "player" && tokens.has(cause.seat ?? -1),
    );
    return own?.seq ?? 0;
  }

  #visibilityChanged() {
    if (document.hidden) this.#hiddenAt = Date.now();
    else if (Date.now() - this.#hiddenAt >= AWAY_MS) {
      this.#after = this.#lastMove();
      this.#session.changed();
    }
  }
}
