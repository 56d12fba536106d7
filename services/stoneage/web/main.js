import { guardAgainstRepeats } from "./lib/repeat-guard.js";
import "./lobby/lobby.js";
import "./table/table.js";
import { t } from "./i18n/index.js";
import { header } from "./layout/header.js";
import { rulesHelp } from "./layout/rules-help.js";
import { Component } from "./lib/component.js";
import { h } from "./lib/dom.js";
import { loadServerInfo } from "./lib/server-info.js";
import { settings } from "./lib/settings.js";
import { PAGES } from "./pages.js";
import { repairAddress } from "./state/links.js";
import { dialog } from "./ui/dialog.js";

/** Chooses the page from the address. @extends {Component<undefined>} */
class App extends Component {
  #loaded = false;

  async start() {
    addEventListener("settings", () => this.draw());
    addEventListener("popstate", () => {
      dialog.close();
      this.draw();
    });
    repairAddress();
    await loadServerInfo();
    this.#loaded = true;
    this.draw();
  }

  render() {
    if (!this.#loaded) return h("main.blank", {}, h("p", { role: "status" }, t.ui.connecting));
    const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
    const id = path.match(/^games\/([\w-]+)\/?$/)?.[1];
    if (id) return h("sa-table", { key: id, input: id });
    for (const [pattern, tag] of PAGES) {
      const found = path.replace(/\/$/, "").match(pattern);
      if (found) return h(tag, { key: path, input: found.slice(1).map(decodeURIComponent) });
    }
    if (path !== "rules") return h("sa-lobby", { input: null });
    document.title = `${t.ui.rules} · Stone Age`;
    return [header(), h("main.page.paper", {}, h("h1", {}, t.ui.rules), rulesHelp("h2"))];
  }

  draw() {
    document.body.dataset.pace = settings.pace;
    super.draw();
    dialog.draw();
  }
}

guardAgainstRepeats();
customElements.define("sa-app", App);
document.body.append(new App(), dialog);
