// The ways to the menu about another player. It is loaded on demand, so that a table shows sooner.

/** @import {Message} from "../state/chat.js" */
/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { account } from "../state/account.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { bodyOnceLoaded } from "../ui/late-dialog.js";

/** @param {GameSession} session @param {number | null} seat @param {Message} [message] */
export function showPlayerMenu(session, seat, message) {
  const player = seat === null ? null : session.latest.players[seat];
  const input = { accountName: player?.account ? player.name : null, session, seat, message };
  return show(player ? nameOf(player) : t.chat.hasLeft, input);
}

/** For a profile. It is there for every other account. @param {string} name */
export function blockOrReportButton(name) {
  if (!account || account.name === name) return null;
  return button(t.chat.blockOrReport, () => show(name, { accountName: name }), ".small");
}

/** @param {string} title @param {object} input */
async function show(title, input) {
  const page = location.pathname;
  const body = await bodyOnceLoaded(import("./player-menu.js"), "sa-player-menu", input);
  if (location.pathname === page) dialog.show(() => ({ title, body: body() }));
}
