/** @import {Card} from "../types.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { cardById } from "../lib/server-info.js";
import { icon, picture } from "./icons.js";

/** What each profession's figures multiply. @type {Record<string, string>} */
export const MULTIPLIES = {
  farmers: "agriculture",
  toolmakers: "tool",
  builders: "building",
  shamans: "people",
};

/** @param {string} id */
export function cardFace(id) {
  const { top, bottom } = cardById(id);
  const [[kind, value]] = Object.entries(bottom);
  const culture = kind === "culture";
  return h(
    "span.card",
    { key: id, "aria-hidden": true },
    h("span.card-top", {}, h("span.art", {}, effect(top)), h("small", {}, t.game.effect(top)[0])),
    h(
      "span.card-bottom",
      { "data-culture": culture },
      h("span.art", {}, culture ? icon(String(value)) : [`${value}×`, icon(MULTIPLIES[kind])]),
      h("small", {}, culture ? t.game.cultures[value] : t.game.categories[kind]),
    ),
  );
}

/** @param {Card["top"]} top */
function effect({ type, good = "", amount, value }) {
  /** @type {Record<string, () => import("../lib/dom.js").Child>} */
  const pictures = {
    item_dice: () => [icon("die"), icon("resource")],
    goods: () => [amount, icon(good)],
    resource_dice: () => [icon("die", ".small"), icon("die", ".small"), icon(good)],
    points: () => [amount, icon("points")],
    one_use_tool: () => [`+${value}`, icon("tool")],
    extra_card: () => ["+", icon("card")],
    choice: () => [icon("resource"), icon("resource")],
  };
  return pictures[type]?.() ?? ["+", icon(type)];
}

/** @param {string} id */
export function cardText(id) {
  const { top, bottom } = cardById(id);
  const [[kind, value]] = Object.entries(bottom);
  const end = kind === "culture" ? t.game.symbol(String(value)) : t.game.figures(kind, +value);
  return `${t.game.effect(top)[1]} ${end}`;
}

/** @param {(string | null)[]} ids null for a card that lies face down */
export function cardList(ids) {
  const back = h("span.card.back", {}, icon("card"));
  const cards = ids.map((id) => {
    return h(
      "li",
      {},
      picture("span", id ? cardText(id) : t.game.faceDown, id ? cardFace(id) : back),
    );
  });
  return h("ul.piece-list", {}, cards);
}
