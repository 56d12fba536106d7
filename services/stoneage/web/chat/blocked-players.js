import { t } from "../i18n/index.js";
import { asProblem, Problem, request } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { SESSION } from "../state/account.js";
import { problemNote } from "../ui/controls.js";

/** The account page's list of blocks. @extends {Component<null>} */
class BlockedPlayers extends Component {
  /** @type {{name: string}[] | null} */
  #blocks = null;
  /** @type {Problem | null} */
  #problem = null;

  start() {
    this.#ask("me/blocks", "GET");
  }

  render() {
    const rows = this.#blocks?.map(({ name }) => {
      const address = encodeURIComponent(name);
      const onclick = () => void this.#ask(`me/blocks/${address}`, "DELETE");
      const props = { type: "button", "aria-label": `${t.chat.unblock}: ${name}`, onclick };
      return h(
        "li",
        { key: name },
        link("a", `players/${address}`, h("bdi", {}, name)),
        h("button.button.small", props, t.chat.unblock),
      );
    });
    return [
      h("h2", {}, t.chat.blockedPlayers),
      rows && h("p.quiet", { role: "status" }, rows.length ? t.chat.blocksMean : t.chat.noBlocks),
      rows?.length ? h("ul.games", {}, rows) : null,
      problemNote(this.#problem),
    ];
  }

  /** @param {string} path @param {string} method */
  async #ask(path, method) {
    const answer = await request(path, { token: SESSION, method }).catch(asProblem);
    this.#problem = answer instanceof Problem ? answer : null;
    if (!this.#problem) this.#blocks = answer.blocks;
    this.draw();
  }
}

customElements.define("sa-blocked-players", BlockedPlayers);
