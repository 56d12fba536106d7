/** @import {Pool, Profile, RatingPoint} from "./types.js" */

import { blockOrReportButton } from "../chat/open-player-menu.js";
import { t } from "../i18n/index.js";
import { header } from "../layout/header.js";
import { asProblem, Problem, request } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { account } from "../state/account.js";
import { CATEGORY_ICONS, categoryLabel } from "../ui/score-categories.js";
import { day, notLoaded, POOLS, profilePath } from "./parts.js";
import "./past-games.js";
import { ratingGraph } from "./rating-graph.js";

/** @extends {Component<string[]>} */
class ProfilePage extends Component {
  /** @type {[Profile, Record<Pool, RatingPoint[]>] | null} */
  #loaded = null;
  /** @type {Problem | null} */
  #problem = null;

  start() {
    this.#load();
  }

  render() {
    const [profile, courses] = this.#loaded ?? [];
    const name = profile?.name ?? this.input[0];
    document.title = `${name} · Stone Age`;
    const title = h(
      "section.paper.wide.title",
      {},
      h(
        "div",
        {},
        h("h1", {}, h("bdi", {}, name)),
        profile?.banned && h("span.tag.bad", {}, t.players.banned),
        profile
          ? h("p.quiet", {}, t.players.since(day(profile.created_at)))
          : notLoaded(this.#problem, () => this.#load()),
      ),
      h(
        "div.buttons",
        {},
        link("a", "leaderboard", t.players.leaderboard),
        profile && blockOrReportButton(name),
      ),
    );
    // Who is reading decides which games can be opened.
    const games = h("sa-past-games", { key: account?.id, input: name });
    const sections = profile &&
      courses && [
        POOLS.map((pool) => ratingCard(pool, profile, courses[pool])),
        record(profile),
        averages(profile),
        h("section.paper.wide", {}, h("h2", {}, t.players.games), games),
      ];
    return [header(), h("main.players", {}, title, sections)];
  }

  async #load() {
    const path = profilePath(this.input[0]);
    const answer = await Promise.all([request(path), request(`${path}/ratings`)]).catch(asProblem);
    if (answer instanceof Problem) this.#problem = answer;
    else this.#loaded = answer;
    this.draw();
  }
}

/** @param {Pool} pool @param {Profile} profile @param {RatingPoint[]} points */
function ratingCard(pool, { ratings }, points) {
  const { rating, games, provisional } = ratings[pool];
  const figures = h(
    "p.rating",
    {},
    h("strong", {}, rating),
    provisional && h("span.tag", {}, t.players.provisional),
    h("span.quiet", {}, t.players.ratedGames(games)),
  );
  return h(
    "section.paper",
    { "data-pool": pool },
    h("h2", {}, t.players.pools[pool]),
    games ? figures : h("p.quiet", {}, t.players.noRatedGames),
    points.length > 0 && ratingGraph(t.players.pools[pool], points),
  );
}

/** @param {Profile} profile */
function record({ counts: { played, won, resigned, timed_out } }) {
  /** @param {number} count */
  const share = (count) =>
    played ? (count / played).toLocaleString(t.code, { style: "percent" }) : "";
  /** @param {string} selector @param {string} label @param {number} count */
  const row = (selector, label, count, percent = share(count)) =>
    h(
      selector,
      {},
      h("th", { scope: "row" }, label),
      h("td", {}, count),
      h("td.quiet", {}, percent),
    );
  const rows = [
    row("tr", t.players.played, played, ""),
    row("tr", t.players.won, won),
    row("tr", t.players.left, resigned + timed_out),
    row("tr.part", t.players.resigned, resigned),
    row("tr.part", t.players.timedOut, timed_out),
  ];
  const table = h("table.listing.counts", { "aria-label": t.players.record }, h("tbody", {}, rows));
  return h("section.paper", {}, h("h2", {}, t.players.record), table);
}

/** @param {Profile} profile */
function averages({ averages: { games, points } }) {
  const title = h("h2", {}, t.players.averages);
  if (!games) return h("section.paper", {}, title, h("p.quiet", {}, t.players.noAverages));
  const total = Object.values(points).reduce((sum, each) => sum + each);
  const rows = [...Object.keys(CATEGORY_ICONS), "total"].map((category) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, categoryLabel(category)),
      h("td", {}, t.game.decimal(points[category] ?? total)),
    ),
  );
  return h(
    "section.paper",
    {},
    title,
    h("table.scores", { "aria-label": t.players.averages }, h("tbody", {}, rows)),
    h("p.quiet", {}, t.players.averagedOver(games)),
  );
}

customElements.define("sa-profile", ProfilePage);
