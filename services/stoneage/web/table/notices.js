// Banners above the board: connection, errors, missed moves and the last round.

/** @import {GameSession} from "../state/game-session.js" */
/** @import {View} from "../types.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { h } from "../lib/dom.js";
import { embedded, navigate } from "../lib/navigation.js";
import { invitationInAddress } from "../state/links.js";
import { savedGame } from "../state/saved-games.js";
import { isOver, rulesVersion } from "../state/status.js";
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
    session.polling && !session.pollingNoted && pollingNotice(session),
    problem && notice(".urgent", problemText(problem), iconButton("close", t.ui.close, dismiss)),
    !tokens.size && latest.status !== "waiting" && whyNoSeat(session),
    latest.all_away && notice(".all-away", t.table.allAway),
    away.map((player) => {
      const text = player.stand_in ? t.table.standIn : t.table.missed(player.misses);
      const back = button(t.table.comeBack, () => session.post(player.seat, "return"), ".primary");
      const risk = player.stand_in ? botMovesText(latest, player.seat) : "";
      return notice(".away", `${nameOf(player)}: ${text} ${risk}`.trim(), back);
    }),
    latest.clock?.paused && !isOver(latest) && notice("", t.table.paused),
    daysOffNotice(latest),
    view.last_round && notice(".last-round", t.table.lastRound[view.last_round]),
  );
}

/** How many moves bots have made for a seat, where that can forfeit it. @param {View} view @param {number} seat */
export function botMovesText(view, seat) {
  const count = view.players[seat].bot_moves;
  return count && rulesVersion(view) > 1 ? t.table.botMoves(count) : "";
}

/** Says why whoever is to move may take long. @param {View} view */
function daysOffNotice({ days_off, decision, players }) {
  const until = decision && !players[decision.seat].stand_in && days_off?.[decision.seat];
  return until && notice(".days-off", t.daysOff.away(nameOf(players[decision.seat]), until));
}

/** It may last all game, over the board, so it can be closed. @param {GameSession} session */
function pollingNotice(session) {
  const close = () => {
    session.pollingNoted = true;
    session.changed();
  };
  return notice(".polling", t.ui.polling, iconButton("close", t.ui.close, close));
}

/** For someone who came to play, once the table has stopped waiting. @param {GameSession} session */
function whyNoSeat({ id, latest }) {
  if (savedGame(id).seatedElsewhere && !isOver(latest)) return notice("", t.lobby.seatedElsewhere);
  if (!invitationInAddress()) return null;
  const way = !embedded && button(t.ui.toLobby, () => navigate("./"));
  return notice(".no-seat", t.lobby.tooLate[latest.status], isOver(latest) && way);
}

/** @param {string} classes @param {string} text @param {import("../lib/dom.js").Child} [action] */
function notice(classes, text, action) {
  return h(`p.notice${classes}`, {}, icon("warning"), h("span", {}, text), action);
}
