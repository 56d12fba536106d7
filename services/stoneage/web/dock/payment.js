/** @import {Turn} from "../state/turn.js" */
/** @import {Amounts, Payment} from "../types.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { icon, picture } from "../ui/icons.js";

/** @param {Amounts} one @param {Amounts} other */
export function sameAmounts(one, other) {
  return Object.keys({ ...one, ...other }).every((good) => (one[good] ?? 0) === (other[good] ?? 0));
}

/**
 * Steppers that start at the server's proposal. `payment` is set if the server lists that mix.
 * @param {Turn} turn @param {Payment[]} payments @param {Amounts} held
 */
export function paymentPicker(turn, payments, held) {
  const pay = turn.draft.pay ?? payments[0].pay;
  const usable = Object.keys(held).filter((good) => payments.some((each) => each.pay[good]));
  const steppers = usable.map((good) => {
    const amount = pay[good] ?? 0;
    /** @param {"minus" | "plus"} way @param {number} to */
    const step = (way, to) => {
      const possible = to >= 0 && to <= held[good];
      const onclick = () => void (possible && turn.amend({ pay: { ...pay, [good]: to } }));
      // Not `disabled`, which would throw the keyboard's focus out.
      const props = { type: "button", onclick, "aria-disabled": !possible };
      const label = t.turn[way](t.game.goods[good]);
      return payments.length > 1 && h("button", { ...props, "aria-label": label }, icon(way));
    };
    return h(
      "div.stepper",
      { "data-good": good, "data-zero": amount === 0 },
      picture("span.count", t.game.amounts({ [good]: amount }), icon(good), h("b", {}, amount)),
      step("minus", amount - 1),
      step("plus", amount + 1),
    );
  });
  return {
    payment: payments.find((each) => sameAmounts(each.pay, pay)),
    controls: h(
      "div.payment",
      { role: "group", "aria-label": t.turn.payment },
      steppers,
      h("output.visually-hidden", {}, t.game.amounts(pay)),
    ),
  };
}
