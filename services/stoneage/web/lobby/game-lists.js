/** @import {ClockSettings, HouseRules, Player, View} from "../types.js" */

import { t } from "../i18n/index.js";
import { asProblem, PROBLEM_SHOWN_MS, Problem, request } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { link, navigate } from "../lib/navigation.js";
import { takeSeat } from "../state/joining.js";
import { forgetGame, savedGame, savedGameIds, updateSavedGame } from "../state/saved-games.js";
import { isOver } from "../state/status.js";
import { button, problemNote } from "../ui/controls.js";
import { houseRulesNote } from "../ui/house-rules.js";
import { tribeName } from "../ui/icons.js";

const REFRESH_MS = 5000;
const MAX_ENDED = 3;

/**
 * @typedef {{id: string, clock: ClockSettings | null, seed_chosen: boolean, seats: Player[],
 *   house_rules?: HouseRules}} OpenGame
 */

/** This browser's games, and the public ones with an open seat. @extends {Component<null>} */
class GameLists extends Component {
  /** @type {Map<string, View>} */
  #views = new Map();
  /** @type {OpenGame[]} */
  #open = [];
  /** @type {Problem | null} */
  #loadProblem = null;
  /** @type {Problem | null} */
  #joinProblem = null;
  #problemTimer = 0;
  #joining = false;

  start() {
    this.every(REFRESH_MS, () => document.hidden || this.#refresh());
    this.#refresh();
  }

  #mine() {
    const games = savedGameIds().filter(seated);
    const ended = games.filter((id) => savedGame(id).over);
    return [...games.filter((id) => !ended.includes(id)), ...ended.slice(0, MAX_ENDED)];
  }

  async #refresh() {
    const stale = this.#mine().filter((id) => !this.#views.has(id) || !savedGame(id).over);
    const [lobby] = await Promise.all([
      request("lobby").catch(asProblem),
      ...stale.map((id) => this.#loadView(id)),
    ]);
    this.#loadProblem = lobby instanceof Problem ? lobby : null;
    if (!this.#loadProblem) this.#open = lobby.games;
    this.draw();
  }

  /** @param {string} id */
  async #loadView(id) {
    const view = await request(`games/${id}`).catch(asProblem);
    if (view instanceof Problem) {
      // A 404 may be temporary, so the tokens of a game that has not ended are never deleted.
      if (view.status === 404 && savedGame(id).over) forgetGame(id);
      return;
    }
    this.#views.set(id, view);
    if (isOver(view)) updateSavedGame(id, (saved) => Object.assign(saved, { over: true }));
  }

  render() {
    const mine = this.#mine().flatMap((id) => this.#views.get(id) ?? []);
    const open = this.#open.filter(({ id }) => !seated(id));
    return [
      mine.length > 0 &&
        h(
          "section.paper.own-games",
          { "aria-labelledby": "own-games" },
          h("h2", { id: "own-games" }, t.lobby.yourGames),
          h("ul.games", {}, mine.map(ownGame)),
        ),
      h(
        "section.paper",
        { "aria-labelledby": "open-games" },
        h("h2", { id: "open-games" }, t.lobby.openGames),
        problemNote(this.#loadProblem ?? this.#joinProblem),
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
  #openGame({ id, seats, clock, seed_chosen, house_rules }) {
    const join = button(t.lobby.join, () => this.#join(id), ".primary");
    const warning = seed_chosen && h("b", {}, ` ${t.lobby.seedChosen}`);
    return entry(
      id,
      seats,
      [t.lobby.clockText(clock), warning, houseRulesNote(house_rules, seats)],
      join,
    );
  }

  /** @param {string} id */
  async #join(id) {
    if (this.#joining) return;
    this.#joining = true;
    const outcome = await takeSeat(id, null).catch(asProblem);
    this.#joining = false;
    if (!(outcome instanceof Problem)) return navigate(`games/${id}`);
    this.#joinProblem = outcome;
    clearTimeout(this.#problemTimer);
    this.#problemTimer = setTimeout(() => {
      this.#joinProblem = null;
      this.draw();
    }, PROBLEM_SHOWN_MS);
    this.#refresh();
  }
}

/** @param {string} id */
function seated(id) {
  return Object.keys(savedGame(id).tokens).length > 0;
}

/** @param {View} view */
function ownGame({ id, players, status, round, decision, house_rules }) {
  const asked = decision && decision.seat in savedGame(id).tokens;
  const state = status === "playing" ? t.game.round(round) : t.table.statuses[status];
  const open = link(`a.button${asked ? ".primary" : ""}`, `games/${id}`, t.lobby.open);
  const turn = asked && h("b", {}, ` · ${t.table.yourTurn}`);
  return entry(id, players, [state, turn, houseRulesNote(house_rules, players)], open);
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
