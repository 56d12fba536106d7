import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { waitingAfter } from "./waiting.js";

/** A link to the next game that waits for this player, if any does. @param {string} id the open one */
export function nextGame(id) {
  const [next, ...more] = waitingAfter(id);
  const count = h("span.tag", {}, more.length + 1);
  return next && link("a.button.next-game", `games/${next}`, t.notices.nextGame, " ", count);
}
