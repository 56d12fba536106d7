/** @import {GameSession} from "../state/game-session.js" */
/** @import {Player} from "../types.js" */

import { t } from "../i18n/index.js";
import { asProblem, Problem } from "../lib/api.js";
import { Component } from "../lib/component.js";
import { h, submitting } from "../lib/dom.js";
import { embedded, shareLink } from "../lib/navigation.js";
import { changeSettings, settings } from "../lib/settings.js";
import { invitationInAddress, ownName, takeSeat } from "../state/joining.js";
import { savedGame } from "../state/saved-games.js";
import { linkField, nameField, problemNote, submitButton } from "../ui/controls.js";
import { houseRulesNote } from "../ui/house-rules.js";
import { tribeName } from "../ui/icons.js";
import { leaveButton } from "./leave-button.js";

const LOOPBACK = /^\w+:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

/** A game with open seats: invitations to pass on, or one to accept. @extends {Component<GameSession>} */
class WaitingRoom extends Component {
  /** @type {Problem | null} */
  #problem = null;
  #joining = false;

  render() {
    const session = this.input;
    const { view, me } = session;
    const invited = !embedded && (invitationInAddress() || (view.public && !me));
    return h(
      "div.paper",
      {},
      h("h2", {}, invited ? t.lobby.invited : t.table.statuses.waiting),
      h("p.quiet", {}, t.lobby.clockText(view.clock), " ", t.lobby.startsWhenFull),
      houseRulesNote(view.house_rules, view.players),
      savedGame(session.id).rematch && h("p", {}, t.lobby.rematchHow),
      view.seed_chosen && h("p.warning", {}, t.lobby.seedChosen),
      invited && this.#joinForm(),
      problemNote(this.#problem),
      h(
        "ul.seats",
        {},
        view.players.map((player) => this.#seat(player)),
      ),
      me && !embedded && LOOPBACK.test(shareLink("")) && h("p.quiet", {}, t.lobby.thisComputerOnly),
      me && h("div.buttons", {}, leaveButton(session)),
    );
  }

  /** @param {Player} player */
  #seat(player) {
    const { id } = this.input;
    const invite = player.open && !embedded && savedGame(id).invitations[player.seat];
    return h(
      "li",
      {},
      tribeName(player),
      !player.open && h("span.tag", {}, player.bot ? t.lobby.bot(player.bot) : t.lobby.seated),
      invite && linkField(t.lobby.invitation(player.seat + 1), shareLink(id, { invite })),
    );
  }

  #joinForm() {
    return h(
      "form.join",
      { onsubmit: submitting(() => this.#join()) },
      nameField(t.lobby.yourName, settings.name, (name) => changeSettings({ name }), ownName()),
      submitButton(t.lobby.takeSeat, !this.#joining),
    );
  }

  async #join() {
    const session = this.input;
    this.#joining = true;
    this.#problem = null;
    this.draw();
    const outcome = await takeSeat(session.id, invitationInAddress()).catch(asProblem);
    this.#joining = false;
    this.#problem = outcome instanceof Problem ? outcome : null;
    if (!this.#problem) session.connect();
    this.draw();
  }
}

customElements.define("sa-waiting-room", WaitingRoom);
