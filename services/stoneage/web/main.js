import "./lobby/lobby.js";
import "./table/table.js";
import { header } from "./frame/header.js";
import { rules } from "./frame/rules.js";
import { sheet } from "./frame/sheet.js";
import { loadCatalogue } from "./lib/catalogue.js";
import { Component } from "./lib/component.js";
import { h } from "./lib/dom.js";
import { settings } from "./lib/settings.js";
import { t } from "./words/words.js";

/** Chooses the page from the address. @extends {Component<undefined>} */
class App extends Component {
  #loaded = false;

  async start() {
    addEventListener("settings", () => this.draw());
    addEventListener("popstate", () => {
      sheet.close();
      this.draw();
    });
    await loadCatalogue();
    this.#loaded = true;
    this.draw();
  }

  render() {
    if (!this.#loaded) return h("main.blank", {}, h("p", { role: "status" }, t.ui.connecting));
    const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
    const id = path.match(/^games\/([\w-]+)\/?$/)?.[1];
    if (id) return h("sa-table", { key: id, input: id });
    if (path !== "rules") return h("sa-lobby", { input: null });
    document.title = `${t.ui.rules} · Stone Age`;
    return [header(), h("main.page.paper", {}, h("h1", {}, t.ui.rules), rules("h2"))];
  }

  draw() {
    document.body.dataset.pace = settings.pace;
    super.draw();
    sheet.draw();
  }
}

customElements.define("sa-app", App);
document.body.append(new App(), sheet);
