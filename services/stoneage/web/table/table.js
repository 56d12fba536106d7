import "./clock.js";
import { dock } from "../decisions/dock.js";
import { header } from "../frame/header.js";
import { sheet } from "../frame/sheet.js";
import { asProblem } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { embedded, link } from "../lib/navigation.js";
import { problemNote } from "../pieces/controls.js";
import { isOver } from "../play/keepsakes.js";
import { Portal } from "../play/portal.js";
import { clearAddress, resumeJoining } from "../play/seating.js";
import { Sitting } from "../play/sitting.js";
import { t } from "../words/words.js";
import { Herald } from "./herald.js";
import { landscape } from "./landscape.js";
import { log } from "./log.js";
import { market } from "./market.js";
import { onBoardKey } from "./spots.js";
import { notices, tableHeader } from "./surround.js";
import { tribes } from "./tribes.js";
import "./waiting-room.js";

/** One game. Its input is the game's id. @extends {Component<string>} */
class Table extends Component {
  /** @type {Sitting | null} */
  #sitting = null;
  /** @type {Portal | null} */
  #portal = null;
  #stay = new AbortController();
  #herald = new Herald(this);

  start() {
    const { signal } = this;
    signal.addEventListener("abort", () => this.#stay.abort());
    addEventListener("settings", () => this.#sitting?.refresh(), { signal });
    if (embedded && parent !== window) {
      this.#portal = new Portal((token) => this.#sit(token, false), signal);
      return;
    }
    addEventListener("hashchange", () => this.#arrive(), { signal });
    this.#arrive();
  }

  async #arrive() {
    const token = new URLSearchParams(location.hash.slice(1)).get("token");
    if (token) clearAddress();
    this.#sit(token, true);
    const resumed = await resumeJoining(this.input).catch(asProblem);
    if (resumed === true) this.#sitting?.sitDown();
  }

  /** @param {string | null} token @param {boolean} remember */
  #sit(token, remember) {
    sheet.close();
    this.#stay.abort();
    this.#stay = new AbortController();
    const changed = () => this.draw();
    this.#sitting = new Sitting(this.input, { token, remember }, changed, this.#stay.signal);
    this.draw();
  }

  render() {
    const sitting = this.#sitting;
    if (!sitting?.ready || sitting.failure) return [header(), this.#blank()];
    const waiting = sitting.view.status === "waiting" && !sitting.replay;
    const board = h(
      "div.board",
      { onkeydown: onBoardKey, inert: waiting },
      landscape(sitting),
      sitting.view.stacks.length > 0 && market(sitting),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => void (key === "Escape" && sitting.turn.choose({}));
    return [
      tableHeader(sitting),
      h(
        "main.table",
        { onkeydown, "data-seq": sitting.view.seq, "data-status": sitting.view.status },
        h("h1.unseen", {}, "Stone Age"),
        notices(sitting),
        waiting ? h("sa-waiting-room", { input: sitting }) : dock(sitting),
        board,
        h("div.side", {}, tribes(sitting), log(sitting)),
        h("div.unseen", { role: "log", id: "spoken" }, this.#herald.spoken(sitting)),
      ),
    ];
  }

  #blank() {
    const { failure, offline } = this.#sitting ?? {};
    if (!failure) {
      return h(
        "main.blank",
        {},
        h("p", { role: "status" }, offline ? t.ui.offline : t.ui.connecting),
      );
    }
    const way = !embedded && link("a.button.primary", "./", t.ui.toLobby);
    return h("main.blank", {}, h("div.paper", {}, problemNote(failure), way));
  }

  draw() {
    super.draw();
    const sitting = this.#sitting;
    if (!this.isConnected || !sitting?.ready) return;
    sheet.draw();
    this.#herald.follow(sitting);
    const present = sitting.replay ? sitting.latest : sitting.view;
    if (isOver(present)) this.#portal?.tellEnded(present);
  }
}

customElements.define("sa-table", Table);
