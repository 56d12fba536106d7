/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { isOver, rulesVersion } from "../state/status.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { bodyOnceLoaded } from "../ui/late-dialog.js";

/** @param {GameSession} session */
export function ordersButton(session) {
  const { me, latest } = session;
  if (!me || me.resigned || isOver(latest) || rulesVersion(latest) === 1) return null;
  return button(t.orders.title, () => showOrders(session, me.seat));
}

/** The editor is loaded on demand, so that a table shows sooner. @param {GameSession} session @param {number} seat */
async function showOrders(session, seat) {
  const body = await bodyOnceLoaded(import("./orders-editor.js"), "sa-orders", { session, seat });
  if (!session.signal.aborted) dialog.show(() => ({ title: t.orders.title, body: body() }));
}
