/** @import {Following} from "./following.js" */
/** @import {Finder} from "./parts.js" */
/** @import {Round, Table} from "./types.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { chips } from "../ui/controls.js";
import { figure } from "../ui/icons.js";
import { section, tag } from "./parts.js";
import { decideButton } from "./table-ruling.js";
import { amount, roundName, words } from "./words.js";

const TABLES_AT_FIRST = 12;

/** The tables of one round. It shows the latest round, unless an earlier one has been chosen. */
export class RoundsPanel {
  #earlier = 0;
  #following;
  #changed;

  /** @param {Following} following @param {() => void} changed */
  constructor(following, changed) {
    this.#following = following;
    this.#changed = changed;
  }

  /** @param {Finder} finder */
  render(finder) {
    const w = words();
    const following = this.#following;
    const { rounds } = following.view;
    const round = rounds.at(this.#earlier - 1);
    if (!round) return null;
    const choices = rounds.map((each) => ({
      label: roundName(each),
      face: w.stages[each.stage] ?? each.round,
      checked: each === round,
      choose: () => {
        this.#earlier = each.round === rounds.length ? 0 : each.round;
        this.#changed();
      },
    }));
    const sought = (/** @type {number} */ number) => finder.finds(following.nameOf(number));
    const found = round.tables.filter((table) => [...table.numbers, ...table.absent].some(sought));
    const [tables, more] = finder.shorten("tables", found, TABLES_AT_FIRST, ({ numbers }) =>
      numbers.includes(following.me.player?.number ?? 0),
    );
    const byes = round.byes.filter(sought).map((number) => following.nameOf(number));
    return section(
      "rounds",
      roundName(round),
      rounds.length > 1 && chips(w.whichRound, choices),
      h(
        "ul.tables",
        {},
        tables.map((table) => card(following, round, table)),
      ),
      byes.length > 0 && h("p", {}, w.byes(byes)),
      !found.length && !byes.length && h("p.quiet", {}, w.nobodyFound),
      more,
    );
  }
}

/** @param {Following} following @param {Round} round @param {Table} table */
function card(following, round, table) {
  const w = words();
  const { me, view } = following;
  const live = following.liveAt(table);
  const status = table.status === "playing" ? (live?.status ?? "pending") : table.status;
  const ownSeat = table.numbers.indexOf(me.player?.number ?? 0);
  const own = ownSeat >= 0;
  const sittingDown = own && live && !following.holdsSeat({ game: table.game, seat: ownSeat });
  const leftOut = table.absent.filter((number) => !table.numbers.includes(number));
  const visible = (own || me.organiser || view.settings.spectators) && status !== "pending";
  const way = live ? (own ? w.toYourTable : w.watch) : w.seeGame;
  const name = w.table(table.table);
  const toGame = link("a.button.small", `games/${table.game}`, way);
  toGame.props["aria-label"] = `${way}: ${name}`;
  return h(
    "li",
    { key: table.table, "data-status": status, "data-own": own },
    h(
      "div.table-head",
      {},
      h("h3", {}, name),
      live?.late && tag(w.late, ".bad"),
      tag(
        status === "playing" && live?.game_round ? w.inRound(live.game_round) : w.tableIs[status],
      ),
    ),
    h(
      "ol",
      {},
      table.numbers.map((_, seat) => seatRow(following, round, table, seat)),
    ),
    leftOut.length > 0 && h("p.quiet", {}, w.without(leftOut.map((it) => following.nameOf(it)))),
    h(
      "div.buttons",
      {},
      me.organiser && decideButton(following, round, table),
      visible && !sittingDown && table.status !== "walkover" && toGame,
    ),
  );
}

/** @param {Following} following @param {Round} round @param {Table} table @param {number} seat */
function seatRow(following, { stage }, table, seat) {
  const live = following.liveAt(table);
  const w = words();
  const number = table.numbers[seat];
  const result = table.status === "void" ? null : table.results?.[seat];
  const score = result?.score ?? (live?.status === "playing" ? live.scores?.[seat] : null);
  const note = table.absent.includes(number)
    ? w.noShow
    : live?.missing.includes(number)
      ? w.missing
      : result?.forfeited && w.forfeited;
  return h(
    "li",
    { "data-winner": result?.place === 1 },
    figure(seat),
    h(
      "span.who",
      {},
      h("bdi", {}, following.nameOf(number)),
      " ",
      note && tag(note, note === w.missing ? "" : ".bad"),
    ),
    typeof score === "number" && h("span.quiet", { title: w.gameScore }, score),
    result?.place && h("span.place", {}, t.table.rank(result.place)),
    result && stage === "qualifying" && h("b", { title: w.points }, `+${amount(result.points)}`),
  );
}
