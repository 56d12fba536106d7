// Short pointers for a first game. Each is shown until it is dismissed or its move has been made.

/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @typedef {keyof typeof t.turn.tips} Topic */

/** @param {GameSession} session @param {Topic | undefined} topic */
export function tip(session, topic) {
  if (!topic || seenTips().includes(topic)) return null;
  const dismiss = () => {
    markSeen(topic);
    session.changed();
    // The button that had the focus is gone.
    const title = document.querySelector(".dock h2");
    if (title instanceof HTMLElement) title.focus({ preventScroll: true });
  };
  const text = h("span", {}, t.turn.tips[topic]);
  return h("p.tip", { role: "note" }, icon("hint"), text, button(t.turn.gotIt, dismiss, ".small"));
}

/** @param {Topic | undefined} topic */
export function markSeen(topic) {
  if (topic && !seenTips().includes(topic)) save("tips", [...seenTips(), topic]);
}

/** @returns {string[]} */
function seenTips() {
  return load("tips") ?? [];
}
