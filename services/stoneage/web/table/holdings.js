/** @import {Sitting} from "../play/sitting.js" */
import { sheet } from "../frame/sheet.js";
import { asProblem, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { buildingFace, buildingText } from "../pieces/buildings.js";
import { cardList } from "../pieces/cards.js";
import { button } from "../pieces/controls.js";
import { picture } from "../pieces/icons.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";
import { categoryLabel } from "./result.js";

/**
 * A tribe's cards and buildings, and what they would score now.
 * @param {Sitting} sitting @param {number} seat
 */
export function showHoldings(sitting, seat) {
  /** @type {(string | null)[] | null} */
  let peeked = null;
  const peek = async () => {
    const cards = await sitting.faceDownCards(seat).catch(asProblem);
    if (cards instanceof Problem) sitting.problem = cards;
    else peeked = cards;
    sitting.changed();
  };
  sheet.show(() => {
    const player = sitting.view.players[seat];
    const { total, ...categories } = player.outlook;
    const inPlay = sitting.view.result?.scores[seat].in_play ?? player.score;
    const rows = Object.entries({ in_play: inPlay, ...categories, total }).map(([name, points]) =>
      h("tr", {}, h("th", { scope: "row" }, categoryLabel(name)), h("td", {}, points)),
    );
    const cards = [...player.cards, ...(peeked ?? player.face_down)];
    const tiles = player.buildings.map((id) => {
      return h("li", {}, picture("span", buildingText(id), buildingFace(id)));
    });
    const none = h("p.quiet", {}, t.table.noneYet);
    const body = h(
      "div.columns",
      {},
      h(
        "div",
        {},
        h("h3", {}, t.table.ifEndedNow),
        h("table.scores", {}, h("tbody", {}, rows)),
        player.face_down.includes(null) && h("p.quiet", {}, t.table.faceDownNote),
      ),
      h(
        "div",
        {},
        h("h3", {}, t.game.cards),
        cards.length ? cardList(cards) : none,
        cards.includes(null) && sitting.tokens.has(seat) && button(t.table.peek, peek),
        h("h3", {}, t.game.buildings),
        tiles.length ? h("ul.piece-list", {}, tiles) : none,
      ),
    );
    return { title: nameOf(player), body, wide: true };
  });
}
