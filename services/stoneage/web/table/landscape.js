/** @import {Sitting} from "../play/sitting.js" */
import { components } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { figure, icon } from "../pieces/icons.js";
import { t } from "../words/words.js";
import { bubble } from "./bubble.js";
import { spotButton } from "./spots.js";

const SCENES = ["hunt", "forest", "clay_pit", "quarry", "field", "hut", "toolmaker", "river"];

/** @type {Record<string, string>} */
const VILLAGE_GIFTS = { field: "agriculture", hut: "people", toolmaker: "tool" };

/** @param {Sitting} sitting */
export function landscape(sitting) {
  const scenes = SCENES.map((spot) => {
    const good = components.gathered_at[spot];
    const gift = good
      ? [icon(good), `÷${components.values[good]}`]
      : ["+1", icon(VILLAGE_GIFTS[spot])];
    return spotButton(sitting, spot, ".scene", [
      h("img", { src: `static/art/${spot}.svg`, alt: "", draggable: "false" }),
      h("span.plaque", {}, h("span.name", {}, t.game.spot(spot)), h("span.gift", {}, gift)),
    ]);
  });
  return h(
    "section.landscape",
    { "aria-label": t.table.landscape },
    h("img.valley", { src: "static/art/valley.svg", alt: "" }),
    h("img.fire", { src: "static/art/fire.svg", alt: "" }),
    scenes,
    standings(sitting),
    bubble(sitting),
  );
}

/** The scores, for a screen too narrow to show the tribes beside the board. @param {Sitting} sitting */
function standings({ view }) {
  const scores = view.players.map(({ seat, score }) =>
    h("b", { "data-asked": view.decision?.seat === seat }, figure(seat), score),
  );
  return h("div.standings", { "aria-hidden": true }, scores);
}
