/** @import {Luck, Player} from "../types.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { icon, tribeName } from "../ui/icons.js";

// The bar is full at this many standard deviations.
const FULL_SIGMAS = 3;

/** Yields against their expectation. @param {Player[]} players @param {Luck[]} lucks */
export function luckTable(players, lucks) {
  const heads = lucks.map(({ seat }) => h("th", { scope: "col" }, tribeName(players[seat])));
  /** @param {import("../lib/dom.js").Child} label @param {(luck: Luck) => import("../lib/dom.js").Child} cell */
  const row = (label, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      lucks.map((luck) => h("td", {}, cell(luck))),
    );
  const goods = Object.keys(lucks[0].goods).map((good) =>
    row([icon(good), t.game.goods[good]], ({ goods: { [good]: got } }) => [
      h("b", {}, got.yield),
      h("small", {}, ` / ${t.game.decimal(got.expected)}`),
    ]),
  );
  const overall = row(t.audit.overall, ({ sigmas }) => {
    const share = Math.max(-1, Math.min(1, sigmas / FULL_SIGMAS));
    const style = { "--from": Math.min(0, share), "--size": Math.abs(share) };
    return [
      `${sigmas > 0 ? "+" : ""}${t.game.decimal(sigmas)} σ`,
      h("span.gauge", { style, "data-lucky": sigmas > 0 }),
    ];
  });
  return [
    h("p.quiet", {}, t.audit.luckHow),
    h(
      "table.scores.luck",
      { "aria-label": t.audit.luck },
      h("thead", {}, h("tr", {}, h("td"), heads)),
      h("tbody", {}, goods, overall),
    ),
  ];
}
