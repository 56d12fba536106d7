/** @import {GameSession} from "../state/game-session.js" */
/** @import {Panel} from "./panel.js" */

import { t } from "../i18n/index.js";
import { logLines } from "../i18n/log-lines.js";
import { nameOf } from "../i18n/player-name.js";
import { endOfGameButtons, rematchText, showResult, winnerText } from "../result/result.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { ordersButton } from "./orders.js";

/** The panel shown while no local player has a decision. @param {GameSession} session @returns {Panel} */
export function watchPanel(session) {
  const { view, playback } = session;
  const { result } = view;
  if (result) {
    const scores = button(t.table.finalScores, () => showResult(session));
    const note = rematchText(session.latest);
    return { title: winnerText(view, result), note, buttons: [scores, endOfGameButtons(session)] };
  }
  if (view.status === "aborted") {
    const note = `${t.game.endings[view.abort_reason ?? ""]} ${rematchText(session.latest)}`.trim();
    return { title: t.table.statuses.aborted, note, buttons: endOfGameButtons(session) };
  }
  return {
    title: waitingTitle(session),
    note: stepSummary(session),
    buttons:
      playback.stepsBehind > 0
        ? button([t.turn.skip, icon("end")], () => playback.skip(), ".skip")
        : waitsForPerson(session) && ordersButton(session),
  };
}

/** Whether someone elsewhere is to decide, which may take a while. @param {GameSession} session */
function waitsForPerson({ view: { decision, players }, tokens }) {
  if (!decision || tokens.has(decision.seat)) return false;
  const { bot, resigned, stand_in } = players[decision.seat];
  return !(bot || resigned || stand_in);
}

/** @param {GameSession} session */
function waitingTitle(session) {
  const { decision, players, all_away } = session.view;
  if (!decision) return betweenDecisionsTitle(session);
  return all_away ? t.table.gameWaits : t.turn.doing[decision.kind](nameOf(players[decision.seat]));
}

/** The log lines of the current step, as one text. @param {GameSession} session */
export function stepSummary({ history, view }) {
  const told = history.stepAt(view.seq).flatMap((commit) => logLines(commit, view.players));
  return told.map((sentence) => sentence.text).join(" ");
}

/** A title for a step after which nobody is asked. @param {GameSession} session */
function betweenDecisionsTitle({ history, view }) {
  const last = history.commits[view.seq - 1]?.events.at(-1)?.type;
  if (last === "RoundEnded") return t.turn.roundOver;
  return last === "ResolutionEnded" ? t.turn.mealtime : t.game.phases[view.phase];
}
