/** @import {HouseRules, Player} from "../types.js" */
/** @import {HouseRuleMessages, Passages} from "./format.js" */

import { t } from "./index.js";
import { nameOf } from "./player-name.js";

/**
 * During an upgrade a newer server may name a rule that this page has no messages for. Such a
 * rule is shown by its name, so that no game hides one.
 * @param {string} name @returns {HouseRuleMessages}
 */
export function houseRuleMessages(name) {
  return t.houseRules.byName[name] ?? { label: name, describe: (value) => `${name}: ${value}.` };
}

/**
 * One sentence for each house rule of a game.
 * @param {HouseRules | undefined} rules @param {Player[]} players
 */
export function describeHouseRules(rules, players) {
  /** @param {number} seat */
  const name = (seat) => (players[seat].open ? t.lobby.seat(seat + 1) : nameOf(players[seat]));
  return Object.entries(rules ?? {}).map(([rule, value]) =>
    houseRuleMessages(rule).describe(value, name),
  );
}

/** @param {HouseRules | undefined} rules @returns {Partial<Passages>} */
export function replacedPassages(rules) {
  const replaced = Object.entries(rules ?? {}).map(([rule, value]) =>
    houseRuleMessages(rule).passages?.(value),
  );
  return Object.assign({}, ...replaced);
}
