/** @import {Building} from "../types.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { buildingById } from "../lib/server-info.js";
import { goodsIcons, icon } from "./icons.js";

/** @param {string} id */
export function buildingFace(id) {
  const building = buildingById(id);
  const points = building.type === "fixed" ? building.points : "?";
  return h(
    "span.tile",
    { key: id, "aria-hidden": true },
    h("span.tile-top", {}, h("img", { src: "static/art/hut.svg", alt: "" })),
    h("span.tile-points", {}, points, icon("points")),
    h("span.tile-cost", {}, cost(building)),
  );
}

/** @param {Building} building */
function cost(building) {
  if (building.type === "fixed") return h("span.art", {}, goodsIcons(building.cost));
  const [count, note] =
    building.type === "kinds"
      ? [building.count, t.game.kinds(building.kinds)]
      : [`${building.min}–${building.max}`, t.game.anyKinds];
  return [h("span.art", {}, count, icon("resource")), h("small", {}, note)];
}

/** @param {string} id */
export function buildingText(id) {
  return t.game.building(buildingById(id));
}
