import { t } from "../i18n/index.js";
import { header } from "../layout/header.js";
import { Component } from "../lib/component.js";
import { h, loadStyles } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { repairAddress, restoreInvitation } from "../state/links.js";
import { problemText } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { EntryPanel } from "./entry-panel.js";
import { Following } from "./following.js";
import { organiserPanel } from "./organiser-panel.js";
import { Finder } from "./parts.js";
import { audit, rulings } from "./record.js";
import { RoundsPanel } from "./rounds-panel.js";
import { standings } from "./standings.js";
import { summary } from "./summary.js";
import { Usher } from "./usher.js";
import { explain, words } from "./words.js";

// With fewer players, every name is in sight anyway.
const SEARCH_FROM = 9;

/** One tournament: its public page, and what its organiser or a player can do there. @extends {Component<string[]>} */
class TournamentPage extends Component {
  /** @type {{following: Following, usher: Usher, entry: EntryPanel, rounds: RoundsPanel} | null} */
  #parts = null;
  #finder = new Finder(() => this.draw());

  start() {
    const { signal } = this;
    const [id] = this.input;
    const redraw = () => this.draw();
    const changed = () => {
      redraw();
      dialog.draw();
      if (following.ready) usher.follow();
    };
    const following = new Following(id, changed, signal);
    const usher = new Usher(following, redraw);
    const entry = new EntryPanel(following, usher, redraw);
    this.#parts = { following, usher, entry, rounds: new RoundsPanel(following, redraw) };
    const open = () => {
      repairAddress();
      restoreInvitation(id);
      following.refresh();
    };
    addEventListener("hashchange", open, { signal });
    addEventListener("waiting", redraw, { signal });
    open();
  }

  render() {
    if (!this.#parts?.following.ready) return [header(), this.#blank()];
    const { following, usher, entry, rounds } = this.#parts;
    const { view, me } = following;
    const name = view.name ?? words().unnamed;
    document.title = `${usher.calling ? `● ${words().tableWaits} · ` : ""}${name} · Stone Age`;
    return [
      header(),
      h(
        "main.tournament",
        { "data-status": view.status },
        summary(following),
        entry.render(),
        me.organiser && organiserPanel(following, this.#finder),
        view.players.length >= SEARCH_FROM &&
          h("div.paper.search", { role: "search" }, this.#finder.field()),
        h("div.progress", {}, rounds.render(this.#finder), standings(following, this.#finder)),
        rulings(following, this.#finder),
        audit(following),
      ),
    ];
  }

  #blank() {
    const problem = this.#parts?.following.problem;
    if (!problem) return h("main.blank", {}, h("p", { role: "status" }, t.ui.connecting));
    const why = h("p.problem", { role: "alert" }, explain(problem) ?? problemText(problem));
    const way = link("a.button.primary", "tournaments", t.accountMenu.tournaments);
    return h("main.blank", {}, h("div.paper", {}, why, way));
  }
}

loadStyles("static/css/late/tournaments.css");
customElements.define("sa-tournament", TournamentPage);
