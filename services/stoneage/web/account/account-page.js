// The account's own page: its password, its sessions, its data, and erasing it.

/** @import {Child} from "../lib/dom.js" */
/** @import {Account} from "../state/account.js" */

import "../chat/blocked-players.js";
import "../layout/days-off.js";
import "../notices/settings.js";
import { t } from "../i18n/index.js";
import { leadingBack } from "../layout/account-menu.js";
import { header } from "../layout/header.js";
import { request } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { server } from "../lib/server-info.js";
import { renewPush } from "../notices/push.js";
import { account, SESSION, setAccount } from "../state/account.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { card, Form, newPasswordField, passwordField, saveFile } from "./forms.js";
import { recoveryCode } from "./recovery-code.js";
import "./sessions.js";
import { words } from "./words.js";

/** @extends {Component<string[]>} */
class AccountPage extends Component {
  #password = new Form(() => this.draw());
  #recovery = new Form(() => this.draw());
  #download = new Form(() => this.draw());
  #passwordChanges = 0;
  /** @type {{complete: boolean} | null} */
  #erased = null;

  render() {
    const w = words();
    const title = t.accountMenu.account;
    if (this.#erased) {
      const text = this.#erased.complete ? w.erasedWhole : w.erasedSoon;
      return card(w.erased, h("p", { role: "status" }, text), link("a.button", "./", w.toLobby));
    }
    if (!server.accounts) return card(title, h("p", {}, w.noAccounts));
    if (!account) {
      const signIn = link("a.button.primary", leadingBack("sign-in"), t.accountMenu.signIn);
      return card(title, h("p", {}, t.refusals.bad_session), signIn);
    }
    document.title = `${title} · Stone Age`;
    const known = account;
    const since = new Date(known.created_at).toLocaleDateString(t.code, { dateStyle: "long" });
    const download = () => this.#download.run(saveData);
    return [
      header(),
      h(
        "main.account",
        { key: known.id },
        h("div", {}, h("h1", {}, h("bdi", {}, known.name)), h("p", {}, w.since(since))),
        h("sa-notice-settings", { input: null }),
        h("sa-days-off.paper"),
        known.has_password && [this.#changePassword(known), this.#renewCode(known)],
        section(w.sessions, h("sa-sessions", { key: this.#passwordChanges, input: null })),
        h("sa-blocked-players.paper", { input: null }),
        section(
          w.yourData,
          h("p", {}, w.aboutData),
          this.#download.outcome(),
          h("div.buttons", {}, button(w.download, download)),
        ),
        section(
          w.erase,
          h("p", {}, w.aboutErasing),
          h(
            "div.buttons",
            {},
            button(w.erase, () => this.#confirmErasing(known), ".danger"),
          ),
        ),
      ),
    ];
  }

  /** @param {Account} known */
  #changePassword(known) {
    const w = words();
    /** @param {Record<string, string>} body */
    const send = async (body) => {
      await request("me/password", { token: SESSION, method: "PUT", body });
      this.#passwordChanges++;
      renewPush();
    };
    // Tells a password manager whose password this is.
    const name = h("input", { hidden: true, autocomplete: "username", value: known.name });
    const fields = [
      name,
      passwordField(w.currentPassword),
      newPasswordField(w.newPassword, "new_password"),
    ];
    const done = () => words().passwordChanged;
    return section(w.password, this.#password.render(fields, submit(w.changePassword), send, done));
  }

  /** @param {Account} known */
  #renewCode(known) {
    const w = words();
    /** @param {Record<string, string>} body */
    const send = async (body) => {
      const answer = await request("me/recovery-code", { token: SESSION, body });
      const code = answer.recovery_code;
      dialog.show(() => ({ title: words().yourCode, body: recoveryCode(known.name, code) }));
    };
    const form = this.#recovery.render(passwordField(w.password), submit(w.renewCode), send);
    return section(w.recoveryCode, h("p", {}, w.aboutCode), form);
  }

  /** @param {Account} known */
  #confirmErasing(known) {
    const form = new Form(() => dialog.draw());
    /** @param {Record<string, string>} body */
    const send = async (body) => {
      this.#erased = await request("me", { token: SESSION, method: "DELETE", body });
      dialog.close();
      setAccount(null);
      this.draw();
    };
    dialog.show(() => {
      const w = words();
      const fields = [
        h("p", {}, w.reallyErase(known.name)),
        known.has_password && passwordField(w.password),
      ];
      const buttons = [button(t.ui.back, () => dialog.close()), submit(w.eraseForGood, ".danger")];
      return { title: w.erase, body: form.render(fields, buttons, send) };
    });
  }
}

async function saveData() {
  const data = await request("me/data", { token: SESSION });
  saveFile("stone-age-account.json", JSON.stringify(data, null, 2), "application/json");
}

/** @param {string} title @param {Child[]} content */
function section(title, ...content) {
  return h("section.paper", { "aria-label": title }, h("h2", {}, title), content);
}

/** @param {string} label */
function submit(label, classes = "") {
  return h(`button.button${classes}`, { type: "submit" }, label);
}

customElements.define("sa-account", AccountPage);
