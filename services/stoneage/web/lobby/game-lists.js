/** @import {ClockPlan, Player, View} from "../types.js" */
import { asProblem, call, Problem } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { go, link } from "../lib/navigation.js";
import { button, problemNote } from "../pieces/controls.js";
import { tribeName } from "../pieces/icons.js";
import { forget, isOver, keep, keepsake, keptGames } from "../play/keepsakes.js";
import { takeSeat } from "../play/seating.js";
import { t } from "../words/words.js";

const REFRESH_MS = 5000;
const MOST_ENDED = 3;

/** @typedef {{id: string, clock: ClockPlan | null, seed_chosen: boolean, seats: Player[]}} OpenGame */

/** This browser's games, and the public ones with an open seat. @extends {Component<null>} */
class GameLists extends Component {
  /** @type {Map<string, View>} */
  #views = new Map();
  /** @type {OpenGame[]} */
  #open = [];
  /** @type {Problem | null} */
  #trouble = null;
  /** @type {Problem | null} */
  #refusal = null;
  #joining = false;

  start() {
    this.every(REFRESH_MS, () => document.hidden || this.#refresh());
    this.#refresh();
  }

  #mine() {
    const games = keptGames().filter(seated);
    const ended = games.filter((id) => keepsake(id).over);
    return [...games.filter((id) => !ended.includes(id)), ...ended.slice(0, MOST_ENDED)];
  }

  async #refresh() {
    const stale = this.#mine().filter((id) => !this.#views.has(id) || !keepsake(id).over);
    const [lobby] = await Promise.all([
      call("lobby").catch(asProblem),
      ...stale.map((id) => this.#look(id)),
    ]);
    this.#trouble = lobby instanceof Problem ? lobby : null;
    if (!this.#trouble) this.#open = lobby.games;
    this.draw();
  }

  /** @param {string} id */
  async #look(id) {
    const view = await call(`games/${id}`).catch(asProblem);
    if (view instanceof Problem) {
      // A seat is never dropped on the word of one answer, only what is left of an ended game.
      if (view.status === 404 && keepsake(id).over) forget(id);
      return;
    }
    this.#views.set(id, view);
    if (isOver(view)) keep(id, (kept) => Object.assign(kept, { over: true }));
  }

  render() {
    const mine = this.#mine().flatMap((id) => this.#views.get(id) ?? []);
    const open = this.#open.filter(({ id }) => !seated(id));
    return [
      mine.length > 0 &&
        h(
          "section.paper",
          { "aria-labelledby": "own-games" },
          h("h2", { id: "own-games" }, t.lobby.yourGames),
          h("ul.games", {}, mine.map(ownGame)),
        ),
      h(
        "section.paper",
        { "aria-labelledby": "open-games" },
        h("h2", { id: "open-games" }, t.lobby.openGames),
        problemNote(this.#trouble ?? this.#refusal),
        open.length
          ? h(
              "ul.games",
              {},
              open.map((game) => this.#openGame(game)),
            )
          : h("p.quiet", {}, t.lobby.noOpenGames),
      ),
    ];
  }

  /** @param {OpenGame} game */
  #openGame({ id, seats, clock, seed_chosen }) {
    const join = button(t.lobby.join, () => this.#join(id), ".primary");
    const warning = seed_chosen && h("b", {}, ` ${t.lobby.seedChosen}`);
    return entry(id, seats, [t.lobby.clockText(clock), warning], join);
  }

  /** @param {string} id */
  async #join(id) {
    if (this.#joining) return;
    this.#joining = true;
    const outcome = await takeSeat(id, null).catch(asProblem);
    this.#joining = false;
    if (!(outcome instanceof Problem)) return go(`games/${id}`);
    this.#refusal = outcome;
    this.#refresh();
  }
}

/** @param {string} id */
function seated(id) {
  return Object.keys(keepsake(id).tokens).length > 0;
}

/** @param {View} view */
function ownGame({ id, players, status, round, decision }) {
  const asked = decision && decision.seat in keepsake(id).tokens;
  const state = status === "playing" ? t.game.round(round) : t.table.statuses[status];
  const open = link(`a.button${asked ? ".primary" : ""}`, `games/${id}`, t.lobby.open);
  return entry(id, players, [state, asked && h("b", {}, ` · ${t.table.yourTurn}`)], open);
}

/**
 * @param {string} id @param {Player[]} players
 * @param {import("../lib/dom.js").Child} note @param {import("../lib/dom.js").Child} action
 */
function entry(id, players, note, action) {
  const names = h("div.names", {}, players.map(tribeName));
  return h("li", { key: id, "data-game": id }, h("div", {}, names, h("p.quiet", {}, note)), action);
}

customElements.define("sa-game-lists", GameLists);
