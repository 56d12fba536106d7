/** @import {HouseRules, Player} from "../types.js" */

import { describeHouseRules } from "../i18n/house-rules.js";
import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";

/**
 * A game's house rules as one paragraph, or nothing if it has none.
 * @param {HouseRules | undefined} rules @param {Player[]} players
 */
export function houseRulesNote(rules, players) {
  const sentences = describeHouseRules(rules, players);
  const title = h("b", {}, `${t.houseRules.title}: `);
  return sentences.length > 0 && h("span.house-rules", {}, title, sentences.join(" "));
}
