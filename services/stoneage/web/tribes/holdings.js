/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { asProblem, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { buildingFace, buildingText } from "../ui/buildings.js";
import { cardList } from "../ui/cards.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { picture } from "../ui/icons.js";
import { categoryLabel } from "../ui/score-categories.js";

/**
 * A tribe's cards and buildings, and what they would score now.
 * @param {GameSession} session @param {number} seat
 */
export function showHoldings(session, seat) {
  /** @type {(string | null)[] | null} */
  let peeked = null;
  const peek = async () => {
    const cards = await session.faceDownCards(seat).catch(asProblem);
    if (!(cards instanceof Problem)) peeked = cards;
    session.report(cards instanceof Problem ? cards : null);
  };
  dialog.show(() => {
    const player = session.view.players[seat];
    const { total, ...categories } = player.outlook;
    const inPlay = session.view.result?.scores[seat].in_play ?? player.score;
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
        cards.includes(null) && session.tokens.has(seat) && button(t.table.peek, peek),
        h("h3", {}, t.game.buildings),
        tiles.length ? h("ul.piece-list", {}, tiles) : none,
      ),
    );
    return { title: nameOf(player), body, wide: true };
  });
}
