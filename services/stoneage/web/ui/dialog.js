/** @import {Child} from "../lib/dom.js" */

import { t } from "../i18n/index.js";
import { Component } from "../lib/component.js";
import { h } from "../lib/dom.js";
import { button, iconButton } from "./controls.js";

/**
 * @typedef {{title: string, body: Child, wide?: boolean}} Content
 * @typedef {(() => Content) | null} Source
 */

/**
 * The one modal dialog. Its content is a function, so that each redraw shows the current state.
 * @extends {Component<Source>}
 */
class ModalDialog extends Component {
  #shown = 0;

  /** @param {() => Content} content */
  show(content) {
    this.close();
    this.#shown++;
    this.input = content;
    this.querySelector("dialog")?.showModal();
  }

  close() {
    this.querySelector("dialog")?.close();
    this.input = null;
  }

  /** @param {string} title @param {string} text @param {() => unknown} action */
  confirm(title, text, action) {
    const agree = () => {
      this.close();
      action();
    };
    const buttons = [button(t.ui.back, () => this.close()), button(title, agree, ".danger")];
    this.show(() => ({ title, body: [h("p", {}, text), h("div.buttons", {}, buttons)] }));
  }

  render() {
    if (!this.input) return null;
    const { title, body, wide } = this.input();
    const key = this.#shown;
    return h(
      "dialog.paper",
      {
        key,
        "aria-labelledby": "dialog-title",
        "data-wide": wide,
        // `close` fires asynchronously, perhaps after the next dialog has opened.
        onclose: () => key === this.#shown && this.close(),
        onclick: (/** @type {Event} */ event) => {
          if (event.target === event.currentTarget) this.close();
        },
      },
      h(
        "div.dialog-head",
        {},
        h("h2", { id: "dialog-title" }, title),
        iconButton("close", t.ui.close, () => this.close()),
      ),
      h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": title }, body),
    );
  }
}

customElements.define("sa-dialog", ModalDialog);
export const dialog = new ModalDialog();
