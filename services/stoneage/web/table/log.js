/** @import {Markup} from "../lib/dom.js" */
/** @import {GameSession} from "../state/game-session.js" */
/** @import {Commit} from "../types.js" */

import { t } from "../i18n/index.js";
import { logLines } from "../i18n/log-lines.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { figure } from "../ui/icons.js";

const RECENT_COMMITS = 60;

/** The latest log lines, newest last, and a button for the whole log. @param {GameSession} session */
export function log(session) {
  const { history, view } = session;
  const from = Math.max(0, view.seq - RECENT_COMMITS);
  const whole = () => ({
    title: t.table.log,
    body: h("ol.story", {}, lines(session, history.commits.slice(0, session.view.seq))),
  });
  const props = { "aria-label": t.table.log, tabindex: 0 };
  if (!history.loaded) return h("section.log", props, h("p", {}, t.table.logLoading));
  return h(
    "section.log",
    props,
    h("ol.story", {}, lines(session, history.commits.slice(from, view.seq))),
    from > 0 && button(t.table.wholeLog, () => dialog.show(whole)),
  );
}

/** @param {GameSession} session @param {Commit[]} commits @returns {Markup[]} */
export function lines(session, commits) {
  /** @param {number} seq @param {string} text */
  const replayLink = (seq, text) => {
    const onclick = () => {
      dialog.close();
      session.replayAt(seq);
    };
    return h("button", { type: "button", title: t.audit.replayFromHere, onclick }, text);
  };
  return commits.flatMap((commit) =>
    logLines(commit, session.view.players).map(({ type, seat, text }, index) =>
      h(
        "li",
        { key: `${commit.seq} ${index}`, "data-event": type },
        seat !== undefined && figure(seat),
        type === "RoundStarted" ? replayLink(commit.seq, text) : h("span", {}, text),
      ),
    ),
  );
}
