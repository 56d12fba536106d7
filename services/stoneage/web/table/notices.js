// Banners above the board: connection, errors, missed moves and the last round.

/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { h } from "../lib/dom.js";
import { invitationInAddress } from "../state/joining.js";
import { isOver } from "../state/status.js";
import { button, iconButton, problemText } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @param {GameSession} session */
export function notices(session) {
  const { view, latest, offline, problem, tokens } = session;
  const dismiss = () => session.report(null);
  const away = latest.players.filter(({ seat, misses, resigned }) => {
    return tokens.has(seat) && misses > 0 && !resigned && !isOver(latest);
  });
  return h(
    "div.notices",
    { role: "status" },
    offline && notice(".urgent.offline", t.ui.offline),
    problem && notice(".urgent", problemText(problem), iconButton("close", t.ui.close, dismiss)),
    invitationInAddress() &&
      latest.status !== "waiting" &&
      !tokens.size &&
      notice("", t.lobby.tooLate),
    away.map((player) => {
      const text = player.stand_in ? t.table.standIn : t.table.missed(player.misses);
      const back = button(t.table.comeBack, () => session.post(player.seat, "return"), ".primary");
      return notice(".away", `${nameOf(player)}: ${text}`, back);
    }),
    latest.clock?.paused && !isOver(latest) && notice("", t.table.paused),
    view.last_round && notice(".last-round", t.table.lastRound[view.last_round]),
  );
}

/** @param {string} classes @param {string} text @param {import("../lib/dom.js").Child} [action] */
function notice(classes, text, action) {
  return h(`p.notice${classes}`, {}, icon("warning"), h("span", {}, text), action);
}
