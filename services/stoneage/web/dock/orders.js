/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { isOver, rulesVersion } from "../state/status.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

/** @param {GameSession} session */
export function ordersButton(session) {
  const { me, latest } = session;
  if (!me || me.resigned || isOver(latest) || rulesVersion(latest) === 1) return null;
  return button(t.orders.title, () => showOrders(session, me.seat));
}

/** The editor is loaded on demand, so that a table shows sooner. @param {GameSession} session @param {number} seat */
async function showOrders(session, seat) {
  const input = { session, seat };
  // A function, since markup that has not changed is not drawn again.
  let body = () => h("sa-orders", { input });
  try {
    await import("./orders-editor.js");
  } catch (error) {
    // The network is away, or the server has been upgraded since this script was loaded.
    if (!(error instanceof TypeError)) throw error;
    body = () => h("p.problem", { role: "alert" }, t.ui.pageFailed);
  }
  if (!session.signal.aborted) dialog.show(() => ({ title: t.orders.title, body: body() }));
}
