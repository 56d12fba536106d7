/** @import {Counted, HouseRuleMessages} from "../format.js" */

import { list, points, signed } from "./game.js";

/** By the names in /v1/components. @type {Record<string, HouseRuleMessages>} */
const byName = {
  starvation_per_food: {
    label: "Points lost for each missing food",
    unset: "10 in all",
    describe: (each) => `Starving costs ${points(each)} for each missing food.`,
    passages: (each) => ({ starvation: `lose ${points(each)} for each food that is missing` }),
  },
  must_feed: {
    label: "A tribe that can pay may not starve",
    describe: () => "A tribe that can pay from its resources may not starve.",
    passages: () => ({
      mayStarve:
        "If the resources that you hold are enough, you must pay; you need not cash a card.",
    }),
  },
  starting_points: {
    label: "Starting points",
    describe: (/** @type {number[]} */ bySeat, name) =>
      `Starting points: ${list(bySeat.flatMap((each, seat) => (each ? `${signed(each)} for ${name(seat)}` : []))) || "none"}.`,
  },
  first_player: {
    label: "First player",
    unset: "Drawn by lot",
    describe: (seat, name) => `${name(seat)} begins the first round.`,
  },
};

export const houseRules = {
  byName,
  title: "House rules",
  /** @type {Counted} */
  chosen: (count) => `House rules (${count} chosen)`,
  inThisGame: "This game departs from the rulebook. The rules below take that into account.",
  onOffer: "Whoever creates a game may depart from the rulebook in these points:",
};
