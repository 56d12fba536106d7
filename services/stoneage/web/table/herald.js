/** @import {Sitting} from "../play/sitting.js" */
import { chime } from "../lib/chime.js";
import { h } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";
import { showResult } from "./result.js";
import { sentences } from "./sentences.js";

const SPOKEN_COMMITS = 12;

/** Draws a person's attention: the tab's title, the sound, the focus and what is read out. */
export class Herald {
  #root;
  #arrivedAt = 0;
  #lastAsked = -1;
  #focused = "";
  #ended = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * The content of a live region, of which a screen reader speaks what is new.
   * @param {Sitting} sitting
   */
  spoken({ chronicle, view, turn }) {
    this.#arrivedAt ||= view.seq;
    const from = Math.max(this.#arrivedAt, view.seq - SPOKEN_COMMITS);
    const told = chronicle.commits.slice(from, view.seq).map((commit) => {
      const text = sentences(commit, view.players).map((sentence) => sentence.text);
      return h("p", { key: commit.seq }, text.join(" "));
    });
    const { decision } = turn;
    const call = decision && t.table.yourTurnNamed(nameOf(view.players[decision.seat]));
    return [told, call && h("p", { key: `decision ${decision.id}` }, call)];
  }

  /** @param {Sitting} sitting */
  follow(sitting) {
    document.title = `${title(sitting)} · Stone Age`;
    this.#sound(sitting);
    this.#focus(sitting);
    if (sitting.view.result && !this.#ended) {
      this.#ended = true;
      if (!sitting.replay) showResult(sitting);
    }
  }

  /**
   * Once when the turn comes to a person here, and not for each of their decisions.
   * @param {Sitting} sitting
   */
  #sound({ view, turn, tokens, replay }) {
    const seat = view.decision?.seat;
    if (replay || seat === undefined || (tokens.has(seat) && !turn.decision)) return;
    if (turn.decision && seat !== this.#lastAsked && settings.sound) chime();
    this.#lastAsked = seat;
  }

  /** @param {Sitting} sitting */
  #focus({ turn: { decision, draft }, replay }) {
    const step = `${decision?.id} ${draft.spot} ${draft.asking} ${!replay}`;
    if (step === this.#focused) return;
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

/** @param {Sitting} sitting */
function title({ view, turn, offline, replay }) {
  if (offline) return t.ui.offlineShort;
  if (replay) return t.audit.replay;
  if (turn.decision) return `▶ ${t.table.yourTurn}`;
  if (view.decision) return t.table.turnOf(nameOf(view.players[view.decision.seat]));
  return t.table.statuses[view.status];
}
