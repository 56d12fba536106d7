import { t } from "../i18n/index.js";
import { MULTIPLIES } from "./cards.js";
import { icon } from "./icons.js";

/** @type {Record<string, string>} */
export const CATEGORY_ICONS = {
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
