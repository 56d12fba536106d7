/** @import {SeatChoice} from "../play/seating.js" */
import { header } from "../frame/header.js";
import { asProblem, Problem } from "../lib/api.js";
import { server } from "../lib/catalogue.js";
import { Component } from "../lib/component.js";
import { h, submitting } from "../lib/dom.js";
import { go, link } from "../lib/navigation.js";
import { changeSettings, settings } from "../lib/settings.js";
import { button, nameField, problemNote, submitButton } from "../pieces/controls.js";
import { figure } from "../pieces/icons.js";
import { createGame, ownName } from "../play/seating.js";
import { t } from "../words/words.js";
import "./game-lists.js";
import { Plan } from "./plan.js";

const PANORAMA = ["hunt", "forest", "hut", "quarry", "field"];

/** @extends {Component<null>} */
class Lobby extends Component {
  #plan = new Plan(() => this.draw());
  #creating = false;
  /** @type {Problem | null} */
  #problem = null;

  render() {
    document.title = "Stone Age";
    const scenes = PANORAMA.map((spot) => h("img", { src: `static/art/${spot}.svg`, alt: "" }));
    return [
      header(),
      h(
        "main.lobby",
        {},
        h(
          "div.hero",
          {},
          h("img.valley", { src: "static/art/valley.svg", alt: "" }),
          h("div.panorama", {}, scenes),
          h("div.welcome", {}, h("h1", {}, "Stone Age"), h("p", {}, t.lobby.tagline)),
          h(
            "div.parade",
            {},
            [0, 1, 2, 3].map((seat) => figure(seat)),
          ),
        ),
        h(
          "div.lobby-columns",
          {},
          h("section.paper", { "aria-labelledby": "new-game" }, this.#newGame()),
          h("sa-game-lists", { input: null }),
        ),
      ),
    ];
  }

  #newGame() {
    const title = h("h2", { id: "new-game" }, t.lobby.newGame);
    if (server.keys_only) return [title, h("p", {}, t.lobby.keysOnly)];
    const plan = this.#plan;
    const invite = () => this.#create([{ here: ownName() }, { friend: true }]);
    return h(
      "form.fields",
      { onsubmit: submitting(() => this.#create(plan.seats, plan.options)) },
      title,
      nameField(t.lobby.yourName, settings.name, (name) => changeSettings({ name }), ownName()),
      plan.fields(),
      problemNote(this.#problem),
      h(
        "div.buttons",
        {},
        link("a.learn", "rules", t.lobby.learn),
        plan.botsOnly && button(t.lobby.inviteFriend, invite),
        submitButton(plan.botsOnly ? t.lobby.playBots : t.lobby.create, !this.#creating),
      ),
    );
  }

  /** @param {SeatChoice[]} seats @param {Plan["options"]} options */
  async #create(seats, options = this.#plan.options) {
    if (this.#creating) return;
    this.#creating = true;
    this.draw();
    const id = await createGame(seats, options).catch(asProblem);
    this.#creating = false;
    if (!(id instanceof Problem)) return go(`games/${id}`);
    this.#problem = id;
    this.draw();
  }
}

customElements.define("sa-lobby", Lobby);
