/** @import {View} from "../types.js" */

import { describeHouseRules, houseRuleMessages, replacedPassages } from "../i18n/house-rules.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { components } from "../lib/server-info.js";
import { buildingFace, buildingText } from "../ui/buildings.js";
import { cardFace, cardText } from "../ui/cards.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";

/** @param {() => View | undefined} game */
export function showRules(game) {
  dialog.show(() => ({ title: t.ui.rules, body: rulesHelp("h3", game()), wide: true }));
}

/**
 * The rules of one game, house rules included. Without a game, those of the rulebook.
 * @param {"h2" | "h3"} heading @param {View} [game]
 */
export function rulesHelp(heading, game) {
  /** @param {string} intro @param {string[]} items */
  const houseRules = (intro, items) =>
    items.length > 0 && [
      h(heading, {}, t.houseRules.title),
      h("p", {}, intro),
      h(
        "ul.bullets",
        {},
        items.map((text) => h("li", {}, text)),
      ),
    ];
  const onOffer = (components.house_rules ?? []).map(({ name }) => houseRuleMessages(name).label);
  const topics = t.rules(replacedPassages(game?.house_rules));
  if (game && (game.rules ?? 1) === 1) topics.clocks = [topics.clocks[0], t.table.olderClockRules];
  /** @type {Record<string, () => import("../lib/dom.js").Child>} */
  const pictures = { goal: gatheringSpots, cards, buildings };
  return h(
    "div.rules",
    {},
    game && houseRules(t.houseRules.inThisGame, describeHouseRules(game.house_rules, game.players)),
    Object.entries(topics).map(([topic, [title, ...paragraphs]]) => [
      h(heading, {}, title),
      paragraphs.map((text) => h("p", {}, text)),
      pictures[topic]?.(),
    ]),
    !game && houseRules(t.houseRules.onOffer, onOffer),
  );
}

function gatheringSpots() {
  const spots = Object.entries(components.gathered_at).map(([spot, good]) =>
    h(
      "li",
      {},
      h(
        "span.vignette",
        { "data-spot": spot },
        h("img", { src: `static/art/${spot}.svg`, alt: "" }),
      ),
      h("b", {}, t.game.spot(spot)),
      h("span", {}, icon(good), ` ${t.game.goods[good]} ÷ ${components.values[good]}`),
    ),
  );
  return h("ul.vignettes", {}, spots);
}

function cards() {
  const examples = oneOfEach(components.cards, (card) => card.top.type);
  return h(
    "ul.examples",
    {},
    examples.map((id) => example(cardFace(id), cardText(id))),
  );
}

function buildings() {
  const examples = oneOfEach(components.buildings, (building) => building.type);
  return h(
    "ul.examples",
    {},
    examples.map((id) => example(buildingFace(id), buildingText(id))),
  );
}

/** @param {import("../lib/dom.js").Child} face @param {string} text */
function example(face, text) {
  return h("li", {}, face, h("span", {}, text));
}

/** @template {{id: string}} Piece @param {Piece[]} pieces @param {(piece: Piece) => string} kind */
function oneOfEach(pieces, kind) {
  return [...new Map(pieces.map((piece) => [kind(piece), piece.id])).values()];
}
