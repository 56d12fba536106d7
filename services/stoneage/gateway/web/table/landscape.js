/** @import {Sitting} from "../play/sitting.js" */
import { components } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { dice, figure, icon, toolTile } from "../pieces/icons.js";
import { t } from "../words/words.js";
import { spotButton } from "./spots.js";

const SCENES = ["hunt", "forest", "clay_pit", "quarry", "field", "hut", "toolmaker", "river"];

/** @type {Record<string, string>} */
const VILLAGE_GIFTS = { field: "agriculture", hut: "people", toolmaker: "tool" };

/** @param {Sitting} sitting */
export function landscape(sitting) {
  const rolled = lastRoll(sitting);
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
    rolled,
  );
}

/**
 * The dice of the step on the table, where they fell. The log says the same in words.
 * @param {Sitting} sitting
 */
function lastRoll({ chronicle, view }) {
  const events = chronicle.stepAt(view.seq).flatMap((commit) => commit.events);
  /** @param {string} type */
  const find = (type) => events.find((event) => event.type === type);
  const [gathered, tools] = [find("GoodsGathered"), find("ToolsUsed")];
  if (!gathered && !find("DiceRolled")) return null;
  const commit = chronicle.commits.findLast(({ seq, events: all }) => {
    return seq <= view.seq && all.some(({ type }) => type === "DiceRolled");
  });
  const roll = commit?.events.find(({ type }) => type === "DiceRolled");
  if (!commit || !roll) return null;
  const spot = SCENES.find((each) => components.gathered_at[each] === roll.good);
  return h(
    "div.roll",
    { key: commit.seq, "data-at": spot ?? "market", "aria-hidden": true },
    figure(roll.seat),
    dice(roll.dice),
    tools?.tools.map((value) => toolTile(value, "ready")),
    tools?.one_use.map((value) => toolTile(value, "once")),
    gathered && h("b.gain", {}, `+${gathered.amount}`, icon(gathered.good)),
  );
}
