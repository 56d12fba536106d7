// The chat at the table: its button in the header, its panel, and what a screen reader is told.

/** @import {Problem} from "../lib/api.js" */
/** @import {Message} from "../state/chat.js" */
/** @import {GameSession} from "../state/game-session.js" */

import { t } from "../i18n/index.js";
import { nameOf } from "../i18n/player-name.js";
import { Component } from "../lib/component.js";
import { h, submitting, withValue } from "../lib/dom.js";
import { randomText } from "../state/joining.js";
import { iconButton, problemNote } from "../ui/controls.js";
import { figure, icon, tribeName } from "../ui/icons.js";
import { showPlayerMenu } from "./open-player-menu.js";

const MAX_LENGTH = 500;

/** @param {GameSession} session */
export function chatButton({ chat }) {
  if (!chat.shown) return null;
  const { unread, expanded } = chat;
  const label = unread ? t.chat.unread(unread) : t.chat.title;
  const props = {
    type: "button",
    title: label,
    "aria-label": label,
    "aria-expanded": expanded,
    "data-unread": unread > 0,
    onclick: () => {
      chat.expand(!expanded);
      focus("sa-chat input") || focus("sa-chat .chat-lines");
    },
  };
  const mark = unread > 0 && h("b.chat-mark", {}, unread > 9 ? "9+" : unread);
  const face = [icon("chat"), h("span", {}, t.chat.title), mark];
  return h("div.chat-button", {}, h("button.icon-button.labelled", props, face));
}

/** @param {string} selector */
function focus(selector) {
  const found = /** @type {HTMLElement | null} */ (document.querySelector(selector));
  found?.focus({ preventScroll: true });
  return found;
}

/** @extends {Component<GameSession>} */
class ChatPanel extends Component {
  #draft = "";
  /** It stays while the draft does, so that sending again after a lost answer says it once. */
  #attempt = randomText();
  #sending = false;
  /** @type {Problem | null} */
  #problem = null;

  render() {
    const { chat } = this.input;
    const spoken = chat.fresh.map((each) =>
      h("p", { key: each.id }, `${this.#author(each)}: ${each.text}`),
    );
    return [
      chat.expanded && this.#panel(),
      h("div.visually-hidden", { "aria-live": "polite" }, spoken),
    ];
  }

  #panel() {
    const { chat, me } = this.input;
    const close = () => {
      chat.expand(false);
      focus(".chat-button button");
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape") close();
    };
    const lines = chat.messages.map((each) => this.#line(each));
    return h(
      "section.chat.paper",
      { "aria-label": t.chat.title, onkeydown },
      h(
        "div.chat-head",
        {},
        h("h2", {}, t.chat.title),
        h("div.chat-people", {}, this.#people()),
        iconButton("close", t.chat.close, close),
      ),
      h(
        "div.chat-lines",
        { tabindex: 0, role: "group", "aria-label": t.chat.messages },
        lines.length ? h("ol", {}, lines) : h("p.quiet", {}, t.chat.empty),
      ),
      problemNote(this.#problem),
      me && chat.open
        ? this.#form()
        : h("p.quiet", {}, chat.open ? t.chat.onlyPlayers : t.refusals.chat_closed),
    );
  }

  #people() {
    const session = this.input;
    const others = session.latest.players.filter(
      ({ seat, bot, open }) => !bot && !open && !session.tokens.has(seat),
    );
    return others.map((player) => {
      const muted = session.chat.isMuted(player.seat);
      const label = t.chat.about(nameOf(player)) + (muted ? ` (${t.chat.muted})` : "");
      const onclick = () => showPlayerMenu(session, player.seat);
      const props = { type: "button", title: label, "aria-label": label, "data-muted": muted };
      return h("button.button.small", { ...props, onclick }, tribeName(player));
    });
  }

  /** @param {Message} message */
  #line(message) {
    const { id, seat, text, at } = message;
    const time = new Date(at);
    const more = () => showPlayerMenu(this.input, seat, message);
    return h(
      "li",
      { key: id },
      h(
        "p",
        { title: time.toLocaleString(t.code) },
        seat !== null && figure(seat),
        h("b", {}, h("bdi", {}, this.#author(message))),
        " ",
        h("bdi.said", {}, text),
      ),
      !this.input.chat.isOwn(message) && iconButton("more", t.chat.aboutMessage, more),
    );
  }

  /** @param {Message} message */
  #author({ seat }) {
    return seat === null ? t.chat.hasLeft : nameOf(this.input.latest.players[seat]);
  }

  #form() {
    const field = h("input", {
      value: this.#draft,
      "aria-label": t.chat.yourMessage,
      placeholder: t.chat.yourMessage,
      maxlength: MAX_LENGTH,
      autocomplete: "off",
      enterkeyhint: "send",
      dir: "auto",
      oninput: withValue((text) => {
        this.#draft = text;
        this.#attempt = randomText();
      }),
    });
    return h(
      "form.row",
      { onsubmit: submitting(() => this.#send()) },
      h("div.field", {}, field),
      h("button.button.primary", { type: "submit" }, t.chat.send),
    );
  }

  async #send() {
    const draft = this.#draft;
    const text = draft.replace(/\p{Cc}/gu, " ").trim();
    if (!text || this.#sending) return;
    this.#sending = true;
    this.#problem = await this.input.chat.say(text, this.#attempt);
    this.#sending = false;
    // What has been typed meanwhile stays.
    if (!this.#problem && this.#draft.startsWith(draft)) {
      this.#draft = this.#draft.slice(draft.length);
      this.#attempt = randomText();
    }
    this.draw();
    this.querySelector(".chat-lines")?.scrollTo(0, 0);
  }
}

customElements.define("sa-chat", ChatPanel);
