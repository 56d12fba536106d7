// Cashing the choice card, which is offered beside another decision.

/** @import {Turn} from "../state/turn.js" */
/** @import {Amounts} from "../types.js" */
/** @import {Panel} from "./panel.js" */

import { t } from "../i18n/index.js";
import { button, chips, submitButton } from "../ui/controls.js";
import { goodsIcons } from "../ui/icons.js";
import { sameAmounts } from "./payment.js";

/** @param {Turn} turn @param {Amounts[]} takes */
export function takeButton(turn, takes) {
  const open = () => turn.choose({ spot: turn.draft.spot, asking: "take" });
  return takes.length > 0 && button(t.turn.cashChoice, open, ".small");
}

/** @param {Turn} turn @param {Amounts[]} takes @returns {Panel} */
export function takePanel(turn, takes) {
  const take = turn.draft.take ?? takes[0];
  const options = takes.map((each) => ({
    label: t.game.amounts(each),
    face: goodsIcons(each),
    checked: sameAmounts(each, take),
    choose: () => turn.amend({ take: each }),
  }));
  return {
    title: t.turn.choiceCard,
    note: t.game.amounts(take),
    controls: chips(t.turn.choiceCard, options),
    buttons: [
      button(t.ui.back, () => turn.choose({ spot: turn.draft.spot })),
      submitButton(t.turn.take),
    ],
    submit: () => turn.play({ type: "take_resources", take }),
  };
}
