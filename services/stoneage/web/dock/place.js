/** @import {GameSession} from "../state/game-session.js" */
/** @import {PlaceDecision, PlaceOption} from "../types.js" */
/** @import {Panel} from "./panel.js" */

import { spotText } from "../board/spots.js";
import { t } from "../i18n/index.js";
import { h, times } from "../lib/dom.js";
import { components } from "../lib/server-info.js";
import { shortfallWarning } from "../tribes/shortfall.js";
import { chips, submitButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @param {GameSession} session @param {PlaceDecision} decision @returns {Panel} */
export function placePanel({ view, turn }, decision) {
  const { seat } = decision;
  const { spot } = turn.draft;
  const short = spot ? decision.spots[spot].projected_shortfall : undefined;
  const warning = shortfallWarning(view, seat, short, spot === "hunt");
  const note = t.turn.placeHow;
  if (!spot) return { title: t.turn.place(decision.people), note, warning, tip: "place" };
  const room = decision.spots[spot];
  const title = t.game.spot(spot);
  if (room.refusal)
    return { title, note: spotText(view, spot, seat), warning: t.refusals[room.refusal] };

  const people = turn.draft.people ?? room.min;
  const good = components.gathered_at[spot];
  const options = times(room.yields?.length ?? 0, (index) => ({
    label: `${t.game.people(room.min + index)}: ${expectation(room, room.min + index, good)}`,
    face: [
      h("b", {}, room.min + index),
      h("small", {}, t.game.decimal(room.yields?.[index] ?? 0), icon(good)),
    ],
    checked: people === room.min + index,
    choose: () => turn.amend({ people: room.min + index }),
  }));
  return {
    title,
    note: good ? expectation(room, people, good) : spotText(view, spot, seat),
    warning,
    tip: "place",
    controls: good && chips(t.turn.howMany, options),
    buttons: submitButton(t.turn.placeCount(people)),
    submit: () => turn.play({ type: "place", spot, people }),
  };
}

/** @param {PlaceOption} room @param {number} people @param {string} good */
function expectation({ min, yields = [], with_tools }, people, good) {
  return t.turn.expect(yields[people - min], good, with_tools?.[people - min]);
}
