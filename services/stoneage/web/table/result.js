/** @import {Sitting} from "../play/sitting.js" */
/** @import {Result, View} from "../types.js" */
import { showAudit } from "../audit/audit.js";
import { sheet } from "../frame/sheet.js";
import { asProblem, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { embedded, go } from "../lib/navigation.js";
import { MULTIPLIES } from "../pieces/cards.js";
import { button } from "../pieces/controls.js";
import { icon, tribeName } from "../pieces/icons.js";
import { joinRematch } from "../play/seating.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";
import { scoreChart } from "./score-chart.js";

/** @type {Record<string, string>} */
const CATEGORY_ICONS = {
  in_play: "points",
  culture: "pottery",
  ...MULTIPLIES,
  resources: "resource",
};

/** @param {string} category */
export function categoryLabel(category) {
  return [
    category in CATEGORY_ICONS && icon(CATEGORY_ICONS[category]),
    t.game.categories[category],
  ];
}

/** @param {View} view @param {Result} result */
export function verdict({ players }, { winners }) {
  return t.table.winners(winners.map((seat) => nameOf(players[seat])));
}

/** @param {Sitting} sitting */
export function showResult(sitting) {
  const view = sitting.latest;
  const { result } = view;
  if (!result) return;
  sheet.show(() => ({
    title: verdict(view, result),
    wide: true,
    body: [
      h("p.quiet", {}, t.game.endings[result.reason]),
      h("div.columns.even", {}, scoreTable(view, result), scoreChart(view.players, result)),
      h("div.buttons", {}, afterwards(sitting)),
    ],
  }));
}

/** @param {View} view @param {Result} result */
function scoreTable({ players }, { scores, winners }) {
  const ranked = scores.toSorted((one, other) => one.rank - other.rank);
  const heads = ranked.map(({ seat, rank, forfeited }) =>
    h(
      "th",
      { scope: "col", "data-winner": winners.includes(seat) },
      h("span.rank", {}, t.table.rank(rank)),
      tribeName(players[seat]),
      forfeited && h("span.tag.bad", {}, t.table.forfeited),
    ),
  );
  const rows = [...Object.keys(CATEGORY_ICONS), "total"].map((category) =>
    h(
      "tr",
      { "data-category": category },
      h("th", { scope: "row" }, categoryLabel(category)),
      ranked.map((score) =>
        h("td", { "data-winner": winners.includes(score.seat) }, score[category]),
      ),
    ),
  );
  const head = h("thead", {}, h("tr", {}, h("td"), heads));
  return h("table.scores.final", { "aria-label": t.table.finalScores }, head, h("tbody", {}, rows));
}

/** What can be done with a game that is over. @param {Sitting} sitting */
export function afterwards(sitting) {
  const replay = () => {
    sheet.close();
    sitting.setReplay(true);
    sitting.replay?.seek(0);
  };
  return [
    button([icon("history"), t.audit.replay], replay),
    button([icon("shield"), t.audit.title], () => showAudit(sitting)),
    !embedded && sitting.me && button(t.table.rematch, () => rematch(sitting), ".primary"),
  ];
}

/** @type {WeakSet<Sitting>} */
const asking = new WeakSet();

/** @param {Sitting} sitting */
async function rematch(sitting) {
  if (asking.has(sitting)) return;
  asking.add(sitting);
  const names = sitting.latest.players.map((player) => player.name ?? nameOf(player));
  const next = await joinRematch(sitting.id, names).catch(asProblem);
  asking.delete(sitting);
  if (!(next instanceof Problem)) return go(`games/${next}`);
  sheet.close();
  sitting.problem = next;
  sitting.changed();
}
