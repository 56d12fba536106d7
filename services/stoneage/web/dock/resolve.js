/** @import {GameSession} from "../state/game-session.js" */
/** @import {ResolveDecision} from "../types.js" */
/** @import {Panel} from "./panel.js" */

import { pieceAt, press, spotText } from "../board/spots.js";
import { t } from "../i18n/index.js";
import { freeSpots } from "../state/turn.js";
import { button, submitButton } from "../ui/controls.js";
import { paymentPicker } from "./payment.js";
import { takeButton } from "./take.js";

/** @param {GameSession} session @param {ResolveDecision} decision @returns {Panel} */
export function resolvePanel(session, decision) {
  const { view, turn } = session;
  const mine = Object.keys(decision.spots);
  const free = freeSpots(decision);
  const affordable = mine.find((each) => decision.spots[each].payments?.length);
  const spot = turn.draft.spot ?? (free.length ? undefined : (affordable ?? mine[0]));
  if (spot && decision.spots[spot]?.payments) return purchasePanel(session, decision, spot);
  if (spot && !mine.includes(spot)) {
    const [title, note] = [t.game.spot(spot), spotText(view, spot)];
    const buttons = button(t.ui.back, () => turn.choose({}));
    return { title, note, warning: t.refusals.nobody_there, buttons };
  }
  const { shortfall } = view.players[decision.seat];
  const spots = mine.map((each) => button(t.game.spot(each), () => press(session, each), ".small"));
  return {
    title: t.turn.resolve,
    note: t.turn.resolveHow,
    warning: shortfall > 0 && !mine.includes("hunt") && t.turn.shortfall(shortfall),
    controls: [spots, takeButton(turn, decision.takes)],
    buttons: submitButton(t.turn.gatherEverywhere),
    submit: () => turn.gatherEverywhere(),
  };
}

/** @param {GameSession} session @param {ResolveDecision} decision @param {string} spot @returns {Panel} */
function purchasePanel({ view, turn }, decision, spot) {
  const { payments = [], may_afford_later } = decision.spots[spot];
  const title = t.turn.buyQuestion(t.game.spot(spot));
  const note = pieceAt(view, spot)?.text;
  const decline = () => turn.play({ type: "decline", spot });
  if (turn.draft.asking === "decline") {
    const keep = button(t.turn.keepForNow, () => turn.choose({}), ".primary.first-focus");
    const buttons = [button(t.turn.declineAnyway, decline, ".danger"), keep];
    return { title, warning: t.turn.mayAffordLater, buttons };
  }
  const ask = () => turn.choose({ spot, asking: "decline" });
  const others = [
    takeButton(turn, decision.takes),
    freeSpots(decision).length > 0 && button(t.ui.back, () => turn.choose({})),
  ];
  if (!payments.length) {
    const leave = button(t.turn.decline, may_afford_later ? ask : decline, ".first-focus");
    return { title, note, warning: t.turn.cannotPay, buttons: [others, leave] };
  }
  const { goods, shortfall } = view.players[decision.seat];
  const { controls, payment } = paymentPicker(turn, payments, goods);
  const buy = payment?.points ? t.turn.buyFor(payment.points) : t.turn.buy;
  return {
    title,
    note,
    warning: payment ? shortfall > 0 && t.turn.shortfall(shortfall) : t.turn.wrongPayment,
    controls,
    buttons: [others, button(t.turn.decline, decline), submitButton(buy, Boolean(payment))],
    submit: () => payment && turn.play({ type: "buy", spot, pay: payment.pay }),
  };
}
