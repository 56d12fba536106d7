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
import "./state/account.js";
import { startPush } from "./notices/push.js";
import { startCounting } from "./notices/waiting.js";
import { keepGamesOnSignIn } from "./state/claims.js";
import { repairAddress } from "./state/links.js";
import { button } from "./ui/controls.js";
import { dialog } from "./ui/dialog.js";

/** A malformed part of an address stays as it is. @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Chooses the page from the address. @extends {Component<undefined>} */
class App extends Component {
  #loaded = false;
  /** @type {[RegExp, string][] | "loading" | "failed" | undefined} */
  #pages;

  async start() {
    addEventListener("settings", () => this.draw());
    addEventListener("account", () => this.draw());
    addEventListener("popstate", () => {
      dialog.close();
      this.draw();
    });
    repairAddress();
    await loadServerInfo();
    this.#loaded = true;
    keepGamesOnSignIn();
    this.draw();
    startCounting();
    startPush();
  }

  render() {
    if (!this.#loaded) return h("main.blank", {}, h("p", { role: "status" }, t.ui.connecting));
    const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
    const id = path.match(/^games\/([\w-]+)\/?$/)?.[1];
    if (id) return h("sa-table", { key: id, input: id });
    if (path === "") return h("sa-lobby", { input: null });
    if (!/^rules\/?$/.test(path)) return this.#otherPage(path);
    document.title = `${t.ui.rules} · Stone Age`;
    return [header(), h("main.page.paper", {}, h("h1", {}, t.ui.rules), rulesHelp("h2"))];
  }

  /** These are loaded on demand, so that a table shows sooner. @param {string} path */
  #otherPage(path) {
    if (!this.#pages) this.#loadPages();
    if (!Array.isArray(this.#pages)) {
      const failed = this.#pages === "failed";
      const status = h("p", { role: "status" }, failed ? t.ui.pageFailed : t.ui.connecting);
      const reload = failed && button(t.ui.reload, () => location.reload());
      return [header(), h("main.blank", {}, h("div", {}, status, reload))];
    }
    for (const [pattern, tag] of this.#pages) {
      const found = path.replace(/\/$/, "").match(pattern);
      if (found) return h(tag, { key: path, input: found.slice(1).map(decoded) });
    }
    return h("sa-lobby", { input: null });
  }

  async #loadPages() {
    this.#pages = "loading";
    try {
      this.#pages = (await import("./pages.js")).PAGES;
    } catch (error) {
      // The network is away, or the server has been upgraded since this script was loaded.
      this.#pages = "failed";
      if (!(error instanceof TypeError)) throw error;
    } finally {
      this.draw();
    }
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
