// What every spot has in common, in the landscape and in the market.

/** @import {Child} from "../lib/dom.js" */
/** @import {Sitting} from "../play/sitting.js" */
/** @import {View} from "../types.js" */
import { sheet } from "../frame/sheet.js";
import { components } from "../lib/catalogue.js";
import { h, times } from "../lib/dom.js";
import { buildingFace, buildingText } from "../pieces/buildings.js";
import { cardFace, cardText } from "../pieces/cards.js";
import { figure } from "../pieces/icons.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** @param {Sitting} sitting @param {string} spot @param {string} selector @param {Child} content */
export function spotButton(sitting, spot, selector, content) {
  const { view, turn } = sitting;
  const refusal = refusalAt(sitting, spot);
  const standing = (view.spots[spot] ?? []).flatMap((people, seat) => {
    return people ? [`${nameOf(view.players[seat])}: ${t.game.people(people)}.`] : [];
  });
  const why = refusal && t.refusals[refusal];
  const label = [
    `${t.game.spot(spot)}.`,
    why && t.table.closed,
    ...standing,
    why || spotText(view, spot),
  ];
  const text = label.filter(Boolean).join(" ");
  return h(
    `button.spot${selector}`,
    {
      key: spot,
      type: "button",
      title: text,
      "data-spot": spot,
      "data-state": refusal === undefined ? null : refusal ? "closed" : "open",
      "data-chosen": refusal === null && turn.draft.spot === spot,
      onclick: () => press(sitting, spot),
    },
    h("span.unseen", {}, text),
    h("span.drawing", { "aria-hidden": true }, content, crowd(sitting, spot)),
  );
}

/**
 * Null where the player may go, and undefined while no spot is to be chosen.
 * @param {Sitting} sitting @param {string} spot
 */
export function refusalAt({ turn: { decision } }, spot) {
  if (decision?.kind === "place") return decision.spots[spot]?.refusal ?? null;
  if (decision?.kind === "resolve") return spot in decision.spots ? null : "nobody_there";
  return undefined;
}

/** @param {Sitting} sitting @param {string} spot */
export function press(sitting, spot) {
  const { turn } = sitting;
  const { decision, draft } = turn;
  const open = refusalAt(sitting, spot) === null;
  if (decision?.kind === "place") {
    const { min, max } = decision.spots[spot];
    const more = draft.spot === spot ? (draft.people ?? min) + 1 : min;
    turn.choose(open ? { spot, people: more > max ? min : more } : { spot });
  } else if (decision?.kind !== "resolve") {
    sheet.show(() => ({
      title: t.game.spot(spot),
      body: h("div.example", {}, pieceAt(sitting.view, spot)?.face, spotText(sitting.view, spot)),
    }));
  } else if (open && !decision.spots[spot].payments) {
    turn.play({ type: "resolve", spot });
  } else {
    turn.choose({ spot });
  }
}

/** The card or building that lies on a spot. @param {View} view @param {string} spot */
export function pieceAt(view, spot) {
  const [kind, number] = spot.split("_");
  const card = kind === "card" && view.display[+number - 1];
  const building = kind === "building" && view.stacks[+number - 1].top;
  if (card) return { face: cardFace(card), text: `${t.game.costs(+number)} ${cardText(card)}` };
  return building ? { face: buildingFace(building), text: buildingText(building) } : null;
}

/** @param {View} view @param {string} spot */
export function spotText(view, spot) {
  const good = components.gathered_at[spot];
  if (good) return t.game.gathers(good, components.values[good]);
  return t.game.village[spot] ?? pieceAt(view, spot)?.text ?? t.game.empty;
}

/** @param {Sitting} sitting @param {string} spot */
function crowd({ view, turn: { decision, draft } }, spot) {
  const groups = view.players.map(({ seat }) => {
    const planned = decision?.kind === "place" && decision.seat === seat && draft.spot === spot;
    const people = planned && draft.people ? draft.people : (view.spots[spot]?.[seat] ?? 0);
    const figures = times(people, () => figure(seat));
    const props = { key: seat, "data-planned": planned && Boolean(draft.people) };
    return people > 0 && h("span.group", props, figures, people > 2 && h("b", {}, people));
  });
  const everyone = (view.spots[spot] ?? []).reduce((sum, people) => sum + people, 0);
  return h("span.crowd", { "data-dense": everyone > 7 }, groups);
}

/** The arrow keys go from one legal spot to the next. @param {KeyboardEvent} event */
export function onBoardKey(event) {
  const step = ARROWS[event.key];
  const spots = [...document.querySelectorAll(".spot")].filter((spot) => {
    return spot === event.target || spot.matches('[data-state="open"]');
  });
  const here = spots.indexOf(/** @type {Element} */ (event.target));
  if (!step || here < 0) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (spots.at((here + step) % spots.length)).focus();
}
