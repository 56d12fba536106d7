// The two decisions that follow a roll.

/** @import {GameSession} from "../state/game-session.js" */
/** @import {PickDieDecision, ToolsDecision, ToolOption} from "../types.js" */
/** @import {Panel} from "./panel.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { chips, submitButton } from "../ui/controls.js";
import { die, icon, toolTile } from "../ui/icons.js";

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
const sorted = (values) => String(values.toSorted());

/** @param {GameSession} session @param {ToolsDecision} decision @returns {Panel} */
export function toolsPanel({ view, turn }, { seat, good, dice, options }) {
  const { tools = options[0].tools, one_use = options[0].one_use } = turn.draft;
  const matches = (/** @type {ToolOption} */ each) =>
    sorted(each.tools) === sorted(tools) && sorted(each.one_use) === sorted(one_use);
  const chosen = options.find(matches) ?? options[0];
  // The server lists the cheapest way to each yield first.
  const cheapest = options
    .filter((each) => each === options.find((other) => other.yield === each.yield))
    .sort((one, other) => one.yield - other.yield);
  const offered = cheapest.map((each) => {
    const added = [...each.tools, ...each.one_use];
    return {
      label: t.turn.toolOption(t.game.amounts({ [good]: each.yield }), each.tools, each.one_use),
      face: [h("b", {}, each.yield, icon(good)), h("small", {}, `+${added.join("+") || 0}`)],
      checked: each === chosen,
      choose: () => turn.amend({ tools: each.tools, one_use: each.one_use }),
    };
  });
  const player = view.players[seat];
  const ready = player.tools.filter(({ used }) => !used).map(({ value }) => value);
  const gain = t.game.amounts({ [good]: chosen.yield });
  return {
    title: t.turn.tools(sum(dice)),
    note: t.turn.toolOption(gain, chosen.tools, chosen.one_use),
    tip: "tools",
    controls: [
      chips(t.turn.yields, offered),
      h(
        "div.toggles",
        { role: "group", "aria-label": t.turn.ownTools },
        toggles(ready, tools, "ready", (now) => turn.amend({ tools: now, one_use })),
        toggles(player.one_use_tools, one_use, "once", (now) =>
          turn.amend({ tools, one_use: now }),
        ),
      ),
    ],
    buttons: submitButton(t.turn.takeGain(gain)),
    submit: () => turn.play({ type: "use_tools", tools: chosen.tools, one_use: chosen.one_use }),
  };
}

/**
 * @param {number[]} owned @param {number[]} added @param {"ready" | "once"} state
 * @param {(added: number[]) => void} changed
 */
function toggles(owned, added, state, changed) {
  return owned.map((value, index) => {
    const equalBefore = owned.slice(0, index).filter((each) => each === value).length;
    const pressed = added.filter((each) => each === value).length > equalBefore;
    const onclick = () =>
      changed(pressed ? added.toSpliced(added.indexOf(value), 1) : [...added, value]);
    return h(
      "button",
      { type: "button", "aria-pressed": pressed, onclick },
      toolTile(value, state),
    );
  });
}

/** @param {GameSession} session @param {PickDieDecision} decision @returns {Panel} */
export function pickDiePanel({ view, turn }, { seat, dice, options }) {
  const chosen = options.find(({ face }) => face === turn.draft.face) ?? options[0];
  const offered = options.map(({ face, item }) => ({
    label: `${face}: ${t.game.item(item)}`,
    face: [h("span.dice", {}, dice.filter((each) => each === face).map(die)), icon(item, ".large")],
    checked: face === chosen.face,
    choose: () => turn.amend({ face }),
  }));
  return {
    title: t.turn.pickDie,
    note: t.turn.pickDieHow,
    warning: view.players[seat].at_limit?.includes(chosen.item) && t.game.atLimit[chosen.item],
    controls: chips(t.turn.pickDie, offered),
    buttons: submitButton(t.turn.takeGain(t.game.item(chosen.item))),
    submit: () => turn.play({ type: "pick_die", face: chosen.face }),
  };
}
