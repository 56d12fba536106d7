/** @import {Sitting} from "../play/sitting.js" */
/** @import {Panel} from "./dock.js" */
import { button } from "../pieces/controls.js";
import { icon } from "../pieces/icons.js";
import { afterwards, showResult, verdict } from "../table/result.js";
import { sentences } from "../table/sentences.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";

/** While nobody here is asked. @param {Sitting} sitting @returns {Panel} */
export function watchPanel(sitting) {
  const { view, pacer } = sitting;
  const { result, decision } = view;
  if (result) {
    const scores = button(t.table.finalScores, () => showResult(sitting));
    return { title: verdict(view, result), buttons: [scores, afterwards(sitting)] };
  }
  if (view.status === "aborted") {
    const note = t.game.endings[view.abort_reason ?? ""];
    return { title: t.table.statuses.aborted, note, buttons: afterwards(sitting) };
  }
  return {
    title: decision
      ? t.turn.doing[decision.kind](nameOf(view.players[decision.seat]))
      : interlude(sitting),
    note: lastWords(sitting),
    buttons: pacer.stepsBehind > 0 && button([t.turn.skip, icon("end")], () => pacer.skip()),
  };
}

/** What has just happened. @param {Sitting} sitting */
export function lastWords({ chronicle, view }) {
  const told = chronicle.stepAt(view.seq).flatMap((commit) => sentences(commit, view.players));
  return told.map((sentence) => sentence.text).join(" ");
}

/** A title for a step after which nobody is asked. @param {Sitting} sitting */
function interlude({ chronicle, view }) {
  const last = chronicle.commits[view.seq - 1].events.at(-1)?.type;
  if (last === "RoundEnded") return t.turn.roundOver;
  return last === "ResolutionEnded" ? t.turn.mealtime : t.game.phases[view.phase];
}
