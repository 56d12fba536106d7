/** @import {GameSession} from "../state/game-session.js" */
/** @import {Draft} from "../state/turn.js" */
/** @import {ResolveDecision} from "../types.js" */
/** @import {Panel} from "./panel.js" */

import { press, spotText } from "../board/spots.js";
import { t } from "../i18n/index.js";
import { freeSpots } from "../state/turn.js";
import { shortfallWarning } from "../tribes/shortfall.js";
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
    const [title, note] = [t.game.spot(spot), spotText(view, spot, decision.seat)];
    const buttons = button(t.ui.back, () => turn.choose({}));
    return { title, note, warning: t.refusals.nobody_there, buttons };
  }
  const spots = mine.map((each) => button(t.game.spot(each), () => press(session, each), ".small"));
  const everywhere = () => turn.gatherEverywhere();
  // Only a hint drafts a spot that asks no payment. A click on one gathers there at once.
  const confirm = spot
    ? {
        buttons: [
          button(t.turn.gatherEverywhere, everywhere),
          submitButton(t.turn.gatherAt(t.game.spot(spot))),
        ],
        submit: () => turn.play({ type: "resolve", spot }),
      }
    : { buttons: submitButton(t.turn.gatherEverywhere), submit: everywhere };
  return {
    title: t.turn.resolve,
    note: t.turn.resolveHow,
    warning: shortfallWarning(view, decision.seat),
    controls: [spots, takeButton(turn, decision.takes)],
    ...confirm,
  };
}

/** @param {GameSession} session @param {ResolveDecision} decision @param {string} spot @returns {Panel} */
function purchasePanel({ view, turn }, decision, spot) {
  const { payments = [], may_afford_later } = decision.spots[spot];
  const title = t.turn.buyQuestion(t.game.spot(spot));
  const note = spotText(view, spot, decision.seat);
  const decline = () => turn.play({ type: "decline", spot });
  if (turn.draft.hint?.move.type === "decline") {
    const back = button(t.ui.back, () => turn.choose({ spot }));
    return { title, buttons: [back, submitButton(t.turn.decline)], submit: decline };
  }
  const way = may_afford_later ? wayToAfford(decision, spot) : null;
  if (way && turn.draft.asking === "decline") {
    const first = button(way.label, () => turn.choose(way.draft), ".primary.first-focus");
    const buttons = [button(t.turn.declineAnyway, decline, ".danger"), first];
    return { title, warning: way.warning, buttons };
  }
  const ask = () => turn.choose({ spot, asking: "decline" });
  const others = [
    takeButton(turn, decision.takes),
    freeSpots(decision).length > 0 && button(t.ui.back, () => turn.choose({})),
  ];
  if (!payments.length) {
    const leave = button(t.turn.decline, way ? ask : decline, ".first-focus");
    return { title, note, warning: t.turn.cannotPay, buttons: [others, leave] };
  }
  const { goods } = view.players[decision.seat];
  const { controls, payment } = paymentPicker(turn, payments, goods);
  const buy = payment?.points ? t.turn.buyFor(payment.points) : t.turn.buy;
  return {
    title,
    note,
    warning: payment ? shortfallWarning(view, decision.seat) : t.turn.wrongPayment,
    tip: "purchase",
    controls,
    buttons: [others, button(t.turn.decline, decline), submitButton(buy, Boolean(payment))],
    submit: () => payment && turn.play({ type: "buy", spot, pay: payment.pay }),
  };
}

/**
 * What the player could do first, that might bring the price of `spot`. Null if there is nothing.
 * @param {ResolveDecision} decision @param {string} spot
 * @returns {{label: string, warning: string, draft: Draft} | null}
 */
function wayToAfford(decision, spot) {
  const warning = t.turn.mayAffordLater;
  if (freeSpots(decision).length) return { label: t.turn.keepForNow, warning, draft: {} };
  if (decision.takes.length) {
    return {
      label: t.turn.cashChoice,
      warning: t.turn.mayAffordByCashing,
      draft: { spot, asking: "take" },
    };
  }
  const other = Object.keys(decision.spots).find((each) => decision.spots[each].payments?.length);
  return other
    ? { label: t.turn.otherFirst(t.game.spot(other)), warning, draft: { spot: other } }
    : null;
}
