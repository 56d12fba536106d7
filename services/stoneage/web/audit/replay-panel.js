/** @import {Panel} from "../decisions/dock.js" */
/** @import {Replay} from "../play/replay.js" */
/** @import {Sitting} from "../play/sitting.js" */
import { lastWords } from "../decisions/watch.js";
import { h, withValue } from "../lib/dom.js";
import { button, iconButton, problemText } from "../pieces/controls.js";
import { t } from "../words/words.js";

/** @param {Sitting} sitting @param {Replay} replay @returns {Panel} */
export function replayPanel(sitting, replay) {
  const { step, lastStep, playing, problem, view } = replay;
  const title = t.audit.step(step + 1, lastStep + 1);
  const time = new Date(sitting.chronicle.commits[view.seq - 1].at).toLocaleTimeString(t.code);
  const asked = sitting.tokens.has(sitting.latest.decision?.seat ?? -1);
  return {
    title,
    note: `${time} · ${lastWords(sitting)}`,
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
        "aria-valuetext": `${title}. ${lastWords(sitting)}`,
        oninput: withValue((value) => replay.seek(Number(value))),
      }),
    ),
    buttons: button(t.audit.leaveReplay, () => sitting.setReplay(false), ".primary"),
  };
}
