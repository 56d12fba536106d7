/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

/** Offers Abort while the server allows it, and Resign after that. @param {GameSession} session */
export function leaveButton(session) {
  const player = session.latest.players[session.me.seat];
  /** @param {"abort" | "resign"} way */
  const offer = (way) => {
    const [title, question] = t.table[way];
    const leave = () => session.post(player.seat, way);
    return button(title, () => dialog.confirm(title, question(nameOf(player)), leave), ".danger");
  };
  return offer(player.may_abort ? "abort" : "resign");
}
