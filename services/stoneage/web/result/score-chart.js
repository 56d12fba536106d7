/** @import {Player, Result} from "../types.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { h, times } from "../lib/dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [36, 330, 22, 262];
const MARK_WIDTH = 19;

/**
 * The scores at the start, after each round, and at the end.
 * @param {Player[]} players @param {Result} result @param {number[]} starts by seat
 */
export function scoreChart(players, { rounds, scores }, starts) {
  const lines = scores.map(({ seat, total }) => [
    starts[seat],
    ...rounds.map((round) => round[seat]),
    total,
  ]);
  const [least, most] = [Math.min(0, ...lines.flat()), Math.max(10, ...lines.flat())];
  const step = [5, 10, 25, 50, 100].find((size) => (most - least) / size <= 7) ?? 500;
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const last = rounds.length + 1;
  /** @param {number} round */
  const x = (round) => LEFT + ((RIGHT - LEFT) * round) / last;
  /** @param {number} score */
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - low)) / (high - low);

  const grid = times((high - low) / step + 1, (index) => low + index * step).map((score) => [
    h("path.grid", { d: `M${LEFT} ${y(score)}H${RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(score) + 4, "text-anchor": "end" }, score),
  ]);
  const stride = Math.ceil(last / 10);
  const ticks = times(last + 1, (round) => {
    const shown = round === last || (round > 0 && round % stride === 0 && round + stride <= last);
    const label = round === last ? t.table.end : round;
    return shown && h("text", { x: x(round), y: BOTTOM + 18, "text-anchor": "middle" }, label);
  });
  const curves = lines.map((line, seat) => {
    const end = y(line[last]);
    // Figures that would cover each other stand side by side.
    const before = lines.slice(0, seat).filter((other) => Math.abs(y(other[last]) - end) < 20);
    return h(
      `g.curve.seat-${seat}`,
      {},
      h("polyline", { points: line.map((score, round) => `${x(round)},${y(score)}`).join(" ") }),
      h("use", {
        href: `static/art/sprites.svg#figure-${seat}`,
        x: RIGHT + 2 + before.length * (MARK_WIDTH - 6),
        y: end - 13,
        width: MARK_WIDTH,
        height: 24,
      }),
    );
  });
  const told = lines.map((line, seat) => `${nameOf(players[seat])}: ${line.join(", ")}.`);
  const props = { viewBox: "0 0 390 286", role: "img", "aria-label": told.join(" ") };
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, t.table.byRound),
    h("svg", props, grid, ticks, curves),
  );
}
