/** @import {GameSession} from "../state/game-session.js" */
/** @import {FeedDecision} from "../types.js" */
/** @import {Panel} from "./panel.js" */

import { t } from "../i18n/index.js";
import { button, submitButton } from "../ui/controls.js";
import { paymentPicker } from "./payment.js";
import { takeButton } from "./take.js";

/** @param {GameSession} session @param {FeedDecision} decision @returns {Panel} */
export function feedPanel({ view, turn }, decision) {
  const { seat, short, penalty, payments, takes, may_starve = true } = decision;
  const title = t.turn.feed(short);
  const submitStarve = () => turn.play({ type: "starve" });
  if (turn.draft.hint?.move.type === "starve") {
    const back = button(t.turn.feedInstead, () => turn.choose({}));
    return {
      title,
      buttons: [back, submitButton(t.turn.starveFor(penalty))],
      submit: submitStarve,
    };
  }
  if (turn.draft.asking === "starve") {
    const starve = button(t.turn.starveFor(penalty), submitStarve, ".danger");
    const back = button(t.turn.feedInstead, () => turn.choose({}), ".primary.first-focus");
    return { title, warning: t.turn.starveQuestion(penalty), buttons: [starve, back] };
  }
  const starve = may_starve && button(t.turn.starve, () => turn.choose({ asking: "starve" }));
  if (!payments.length) {
    return { title, note: t.turn.cashToFeed(penalty), buttons: [takeButton(turn, takes), starve] };
  }
  const { controls, payment } = paymentPicker(turn, payments, view.players[seat].goods);
  return {
    title,
    note: may_starve ? t.turn.feedHow(short, penalty) : t.turn.mustFeed(short),
    warning: !payment && t.refusals.wrong_feeding,
    tip: "feed",
    controls,
    buttons: [takeButton(turn, takes), submitButton(t.turn.pay, Boolean(payment)), starve],
    submit: () => payment && turn.play({ type: "feed", pay: payment.pay }),
  };
}
