/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { h, times } from "../lib/dom.js";
import { icon } from "../ui/icons.js";
import { pieceAt, spotButton } from "./spots.js";

/** The cards and the stacks of buildings. @param {GameSession} session */
export function market(session) {
  const { view } = session;
  /** @param {string} spot @param {import("../lib/dom.js").Child} note */
  const stall = (spot, note) =>
    spotButton(session, spot, ".stall", [
      pieceAt(view, spot)?.face ?? h("span.gap"),
      h("span.price", {}, note),
    ]);
  const cards = view.display.map((_, index) => {
    return stall(
      `card_${index + 1}`,
      times(index + 1, () => icon("resource")),
    );
  });
  const stacks = view.stacks.map(({ left }, index) => {
    return stall(`building_${index + 1}`, h("span", { id: `left-${index}` }, t.table.left(left)));
  });
  for (const [index, stack] of stacks.entries()) stack.props["aria-describedby"] = `left-${index}`;
  /** @param {string} kind @param {string} title @param {string} note @param {typeof cards} stalls */
  const shelf = (kind, title, note, stalls) =>
    h(
      `section.shelf.${kind}`,
      { "aria-label": title, style: { "--stalls": stalls.length } },
      h("h2", {}, title, h("small", {}, note)),
      h("div.stalls", {}, stalls),
    );
  return h(
    "div.market",
    {},
    shelf("cards", t.game.cards, t.table.inDeck(view.deck), cards),
    shelf("buildings", t.game.buildings, "", stacks),
  );
}
