import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { components } from "../lib/server-info.js";
import { buildingFace, buildingText } from "../ui/buildings.js";
import { cardFace, cardText } from "../ui/cards.js";
import { icon } from "../ui/icons.js";

/** @param {"h2" | "h3"} heading */
export function rulesHelp(heading) {
  /** @type {Record<string, () => import("../lib/dom.js").Child>} */
  const pictures = { goal: gatheringSpots, cards, buildings };
  return h(
    "div.rules",
    {},
    Object.entries(t.rules).map(([topic, [title, ...paragraphs]]) => [
      h(heading, {}, title),
      paragraphs.map((text) => h("p", {}, text)),
      pictures[topic]?.(),
    ]),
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
