/** @import {Sitting} from "../play/sitting.js" */
/** @import {Feeding} from "../types.js" */
/** @import {Panel} from "./dock.js" */
import { button, submitButton } from "../pieces/controls.js";
import { t } from "../words/words.js";
import { paymentPicker } from "./payment.js";
import { takeButton } from "./take.js";

/** @param {Sitting} sitting @param {Feeding} decision @returns {Panel} */
export function feedPanel({ view, turn }, { seat, short, penalty, payments, takes }) {
  const title = t.turn.feed(short);
  if (turn.draft.asking === "starve") {
    // The way back lies where "starve" was, so that a double click starves nobody.
    const starve = button(
      t.turn.starveFor(penalty),
      () => turn.play({ type: "starve" }),
      ".danger",
    );
    const back = button(t.turn.feedInstead, () => turn.choose({}), ".primary.first-focus");
    return { title, warning: t.turn.starveQuestion(penalty), buttons: [starve, back] };
  }
  const starve = button(t.turn.starve, () => turn.choose({ asking: "starve" }));
  if (!payments.length) {
    return { title, note: t.turn.cashToFeed(penalty), buttons: [takeButton(turn, takes), starve] };
  }
  const { controls, payment } = paymentPicker(turn, payments, view.players[seat].goods);
  return {
    title,
    note: t.turn.feedHow(short, penalty),
    warning: !payment && t.refusals.wrong_feeding,
    controls,
    buttons: [takeButton(turn, takes), submitButton(t.turn.pay, Boolean(payment)), starve],
    submit: () => payment && turn.play({ type: "feed", pay: payment.pay }),
  };
}
