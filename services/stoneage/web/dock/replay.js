/** @import {GameSession} from "../state/game-session.js" */
/** @import {Replay} from "../state/replay.js" */
/** @import {Panel} from "./panel.js" */

import { t } from "../i18n/index.js";
import { h, withValue } from "../lib/dom.js";
import { button, iconButton, problemText } from "../ui/controls.js";
import { stepSummary } from "./watch.js";

/** @param {GameSession} session @param {Replay} replay @returns {Panel} */
export function replayPanel(session, replay) {
  const { step, lastStep, playing, problem, view } = replay;
  const title = t.audit.step(step + 1, lastStep + 1);
  const time = new Date(session.history.commits[view.seq - 1].at).toLocaleTimeString(t.code);
  const asked = session.tokens.has(session.latest.decision?.seat ?? -1);
  return {
    title,
    note: `${time} · ${stepSummary(session)}`,
    warning: problem ? problemText(problem) : asked && t.audit.stillYourTurn,
    controls: h(
      "div.transport",
      {},
      iconButton("start", t.audit.first, () => replay.seek(0)),
      iconButton("back", t.audit.previous, () => replay.seek(step - 1)),
      playing
        ? iconButton("pause", t.audit.pause, () => replay.pause())
        : iconButton("play", t.audit.play, () => replay.play()),
      iconButton("forward", t.audit.next, () => replay.seek(step + 1)),
      iconButton("end", t.audit.last, () => replay.seek(lastStep)),
      h("input.first-focus", {
        type: "range",
        max: lastStep,
        value: String(step),
        "aria-label": t.audit.position,
        "aria-valuetext": `${title}. ${stepSummary(session)}`,
        oninput: withValue((value) => replay.seek(Number(value))),
      }),
    ),
    buttons: button(t.audit.leaveReplay, () => session.setReplay(false), ".primary"),
  };
}
