/** @import {GameSession} from "../state/game-session.js" */
/** @import {Hint} from "../types.js" */

import { t } from "../i18n/index.js";
import { logLines } from "../i18n/log-lines.js";
import { nameOf } from "../i18n/player-name.js";
import { chime } from "../lib/chime.js";
import { h } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { showResult } from "../result/result.js";

const SPOKEN_COMMITS = 12;

/** Announces changes: by the tab's title, a sound, the keyboard focus and a live region. */
export class Announcer {
  #root;
  #arrivedAt = 0;
  #lastAsked = -1;
  #focused = "";
  /** @type {Hint | undefined} */
  #hint;
  #ended = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * The content of a live region, of which a screen reader speaks what is new.
   * @param {GameSession} session
   */
  spoken({ history, view, turn }) {
    this.#arrivedAt ||= view.seq;
    const from = Math.max(this.#arrivedAt, view.seq - SPOKEN_COMMITS);
    const told = history.commits.slice(from, view.seq).map((commit) => {
      const text = logLines(commit, view.players).map((sentence) => sentence.text);
      return h("p", { key: commit.seq }, text.join(" "));
    });
    const { decision } = turn;
    const prompt = decision && t.table.yourTurnNamed(nameOf(view.players[decision.seat]));
    return [told, prompt && h("p", { key: `decision ${decision.id}` }, prompt)];
  }

  /** @param {GameSession} session */
  follow(session) {
    document.title = `${title(session)} · Stone Age`;
    this.#sound(session);
    this.#focus(session);
    if (session.view.result && !this.#ended) {
      this.#ended = true;
      if (!session.replay) showResult(session);
    }
  }

  /**
   * Chimes once when the turn passes to a local player, not for each of their decisions.
   * @param {GameSession} session
   */
  #sound({ view, turn, tokens, replay }) {
    const seat = view.decision?.seat;
    if (replay || seat === undefined || (tokens.has(seat) && !turn.decision)) return;
    if (turn.decision && seat !== this.#lastAsked && settings.sound) chime();
    this.#lastAsked = seat;
  }

  /** @param {GameSession} session */
  #focus({ turn: { decision, draft }, replay }) {
    const step = `${decision?.id} ${draft.spot} ${draft.asking} ${!replay}`;
    const newHint = draft.hint && draft.hint !== this.#hint;
    this.#hint = draft.hint;
    if (step === this.#focused && !newHint) return;
    this.#focused = step;
    const { activeElement, body } = document;
    const playing = activeElement === body || activeElement?.closest(".board, .dock");
    if (!document.hasFocus() || !(replay || (decision && playing))) return;
    const choices = [".chip :checked", ".first-focus:enabled", ".stepper button"];
    // A spot that cannot be used keeps the focus, so that the next one is one key away.
    if (!draft.spot || activeElement === body) choices.push("h2");
    const target = choices.map((each) => this.#root.querySelector(`.dock ${each}`)).find(Boolean);
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }
}

/** @param {GameSession} session */
function title({ view, turn, offline, replay }) {
  if (offline) return t.ui.offlineShort;
  if (replay) return t.audit.replay;
  if (turn.decision) return `▶ ${t.table.yourTurn}`;
  if (view.decision) return t.table.turnOf(nameOf(view.players[view.decision.seat]));
  return t.table.statuses[view.status];
}
