// The strip that says what is asked, and takes the answer.

/** @import {Child} from "../lib/dom.js" */
/** @import {Sitting} from "../play/sitting.js" */
/** @import {Decision, Hint} from "../types.js" */
import { replayPanel } from "../audit/replay-panel.js";
import { h, submitting } from "../lib/dom.js";
import { iconButton } from "../pieces/controls.js";
import { figure, icon } from "../pieces/icons.js";
import { stock } from "../table/tribes.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";
import { pickDiePanel, toolsPanel } from "./dice.js";
import { feedPanel } from "./feed.js";
import { placePanel } from "./place.js";
import { resolvePanel } from "./resolve.js";
import { takePanel } from "./take.js";
import { watchPanel } from "./watch.js";

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {Child} [note]
 * @property {string | false} [warning]
 * @property {Child} [controls]
 * @property {Child} [buttons]
 * @property {() => unknown} [submit]
 */

/** @param {Sitting} sitting */
export function dock(sitting) {
  const { view, turn, me } = sitting;
  const { draft } = turn;
  const decision = turn.decision ?? turn.answered;
  const sending = !sitting.replay && turn.answered !== null;
  const panel = sitting.replay
    ? replayPanel(sitting, sitting.replay)
    : decision
      ? decisionPanel(sitting, decision)
      : watchPanel(sitting);
  const seat = view.decision?.seat;
  const shared = decision && sitting.tokens.size > 1;
  const hint = decision && draft.hint;
  const alone = view.players.filter((player) => !player.bot).length === 1;
  return h(
    "section.dock.paper",
    {
      "aria-label": t.turn.dock,
      "data-kind": turn.decision?.kind,
      "data-panel": decision?.kind,
      onclick: ignoreRepeats,
      onkeydown: ignoreRepeats,
    },
    h(
      "form",
      { key: decision?.id, inert: sending, onsubmit: submitting(() => panel.submit?.()) },
      seat !== undefined && figure(seat, ".speaker"),
      h(
        "div.prompt",
        {},
        h("h2", { tabindex: -1 }, shared && `${nameOf(me)}: `, panel.title),
        h(
          "div",
          { "aria-live": decision ? "polite" : null },
          hint ? h("p.hint", {}, icon("hint"), hintText(hint)) : h("p.note", {}, panel.note),
          panel.warning && h("p.warning", {}, icon("warning"), panel.warning),
        ),
      ),
      panel.controls && h("div.controls", {}, panel.controls),
      h(
        "div.buttons",
        {},
        decision && view.clock && h("sa-clock", { input: { sitting, seat } }),
        decision && alone && iconButton("hint", t.turn.hint, () => turn.askForHint(), ".outlined"),
        panel.buttons,
      ),
    ),
    me && view.status === "playing" && h("div.own-stock", {}, stock(view, me)),
  );
}

/** @param {Sitting} sitting @param {Decision} decision @returns {Panel} */
function decisionPanel(sitting, decision) {
  const { turn } = sitting;
  if (turn.draft.asking === "take" && "takes" in decision) return takePanel(turn, decision.takes);
  switch (decision.kind) {
    case "place":
      return placePanel(sitting, decision);
    case "resolve":
      return resolvePanel(sitting, decision);
    case "tools":
      return toolsPanel(sitting, decision);
    case "pick_die":
      return pickDiePanel(turn, decision);
    case "feed":
      return feedPanel(sitting, decision);
  }
}

/** @param {Hint} hint */
function hintText({ move, reason }) {
  const spot = move.spot && t.game.spot(move.spot);
  const advice = t.turn.advice[move.type] ?? (move.type === "resolve" && spot);
  return `${advice || t.turn.hint}: ${t.hints[reason.code] ?? reason.text}`;
}

/**
 * The second half of a double click, or a held Enter, must not confirm the next decision.
 * @param {MouseEvent | KeyboardEvent} event
 */
function ignoreRepeats(event) {
  const submits = event.target instanceof Element && event.target.closest('[type="submit"]');
  const held = event instanceof KeyboardEvent && event.repeat && event.key === "Enter";
  if (held || (submits && event.detail > 1)) event.preventDefault();
}
