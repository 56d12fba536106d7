/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { components } from "../lib/server-info.js";
import { figure, icon } from "../ui/icons.js";
import { bubble } from "./bubble.js";
import { spotButton, VILLAGE_GIFTS } from "./spots.js";

const SCENES = ["hunt", "forest", "clay_pit", "quarry", "field", "hut", "toolmaker", "river"];

/** @param {GameSession} session */
export function landscape(session) {
  const scenes = SCENES.map((spot) => {
    const good = components.gathered_at[spot];
    const gift = good
      ? [icon(good), `÷${components.values[good]}`]
      : ["+1", icon(VILLAGE_GIFTS[spot])];
    return spotButton(session, spot, ".scene", [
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
    standings(session),
    bubble(session),
  );
}

/** The scores, for a screen too narrow to show the tribes beside the board. @param {GameSession} session */
function standings({ view }) {
  const scores = view.players.map(({ seat, score }) =>
    h("b", { "data-asked": view.decision?.seat === seat }, figure(seat), score),
  );
  return h("div.standings", { "aria-hidden": true }, scores);
}
