/** @import {Markup} from "../lib/dom.js" */
/** @import {Sitting} from "../play/sitting.js" */
/** @import {Commit, Player} from "../types.js" */
import { sheet } from "../frame/sheet.js";
import { h } from "../lib/dom.js";
import { button } from "../pieces/controls.js";
import { figure } from "../pieces/icons.js";
import { t } from "../words/words.js";
import { sentences } from "./sentences.js";

const RECENT_COMMITS = 60;

/** The latest sentences, newest last; the whole story is one click away. @param {Sitting} sitting */
export function log(sitting) {
  const { chronicle, view } = sitting;
  const from = Math.max(0, view.seq - RECENT_COMMITS);
  const whole = () => ({
    title: t.table.log,
    body: h("ol.story", {}, lines(chronicle.commits.slice(0, sitting.view.seq), view.players)),
  });
  return h(
    "section.log",
    { "aria-label": t.table.log, tabindex: 0 },
    h("ol.story", {}, lines(chronicle.commits.slice(from, view.seq), view.players)),
    from > 0 && button(t.table.wholeLog, () => sheet.show(whole)),
  );
}

/** @param {Commit[]} commits @param {Player[]} players @returns {Markup[]} */
function lines(commits, players) {
  return commits.flatMap((commit) =>
    sentences(commit, players).map(({ type, seat, text }, index) =>
      h(
        "li",
        { key: `${commit.seq} ${index}`, "data-event": type },
        seat !== undefined && figure(seat),
        h("span", {}, text),
      ),
    ),
  );
}
