/** @import {Following} from "./following.js" */
/** @import {Caller, Entrant, OwnGame} from "./types.js" */
/** @import {Usher} from "./usher.js" */

import { Form } from "../account/forms.js";
import { t } from "../i18n/index.js";
import { leadingBack } from "../layout/account-menu.js";
import { asProblem, Problem, request } from "../lib/api.js";
import { h, submitting } from "../lib/dom.js";
import { link } from "../lib/navigation.js";
import { changeSettings, settings } from "../lib/settings.js";
import { waitingAfter } from "../notices/waiting.js";
import { account, SESSION } from "../state/account.js";
import { randomText } from "../state/joining.js";
import { clearAddress, invitationInAddress, keepInvitation } from "../state/links.js";
import { button, linkField, nameField, problemNote, submitButton } from "../ui/controls.js";
import { ask, send } from "./asking.js";
import { entryIn, tournamentLink, updateEntry } from "./entries.js";
import { section, tag } from "./parts.js";
import { amount, explain, roundName, words } from "./words.js";

/** A player's part of the page: entering by a link, and then their games. */
export class EntryPanel {
  #form;
  #following;
  #usher;

  /** @param {Following} following @param {Usher} usher @param {() => void} changed */
  constructor(following, usher, changed) {
    this.#following = following;
    this.#usher = usher;
    this.#form = new Form(changed, explain);
  }

  render() {
    const w = words();
    const { me, offer, signedOut } = this.#following;
    const panel = (/** @type {string} */ title, /** @type {any} */ body) =>
      section("entry", h("bdi", { tabindex: -1 }, title), body);
    if (me.player) {
      const other = offer !== null && warning(offer ? w.anotherPlayersLink : w.badLink);
      return panel(w.youPlayAs(me.player.name ?? ""), [other, this.#entered(me.player)]);
    }
    if (offer) {
      return panel(
        offer.player ? w.welcome(offer.player.name ?? "") : w.signUp,
        this.#offer(offer),
      );
    }
    if (offer === false) return panel(w.yourLink, warning(w.badLink));
    return signedOut && panel(w.yourLink, warning(w.sessionEnded));
  }

  /** @param {Caller} offer */
  #offer({ player, may_sign_up }) {
    const w = words();
    const { id, view, over } = this.#following;
    const signIn = link("a.button", leadingBack("sign-in"), t.accountMenu.signIn);
    const toSignIn = h("div.buttons", { onclick: () => keepInvitation(id) }, signIn);
    if (player?.claimed && !entryIn(id).nonce) return [warning(w.linkUsed), !account && toSignIn];
    if (over || !(player || may_sign_up)) return warning(w.closed);
    if (view.settings.rated && !account) return [h("p", {}, w.ratedNeedsAccount), toSignIn];
    const rename = (/** @type {string} */ name) => changeSettings({ name });
    const name = !player && !account && nameField(t.lobby.yourName, settings.name, rename);
    return h(
      "form.fields",
      { onsubmit: submitting(() => this.#form.run(() => this.#enter(player))) },
      h("p", {}, account ? w.entersWithAccount(account.name) : w.entersAsGuest),
      name,
      this.#form.outcome(),
      h("div.buttons", {}, submitButton(player ? w.thatIsMe : w.signUp)),
    );
  }

  /** @param {Entrant | null} player null for one who signs up */
  async #enter(player) {
    const { id, path } = this.#following;
    const invitation = invitationInAddress();
    const name = player ? undefined : settings.name.trim();
    if (name === "" && !account) throw new Problem({ status: 422, code: "name_needed" });
    const nonce = entryIn(id).nonce ?? randomText();
    updateEntry(id, { nonce });
    const options = account
      ? { token: SESSION, body: { invitation, nonce } }
      : { token: invitation, body: { name, nonce } };
    const answer = await request(`${path}/${player ? "join" : "sign-up"}`, options).catch(
      asProblem,
    );
    if (answer instanceof Problem) {
      if (!answer.retryable) updateEntry(id, { nonce: undefined });
      throw answer;
    }
    updateEntry(id, { nonce: undefined, session: answer.token ?? undefined });
    if (location.pathname.includes(id)) clearAddress();
    await this.#following.refresh();
    /** @type {HTMLElement | null} */ (document.querySelector(".entry h2 bdi"))?.focus();
  }

  /** @param {Entrant} player */
  #entered(player) {
    const w = words();
    const { id, me, view, over, token } = this.#following;
    const standing = view.standings.find(({ number }) => number === player.number);
    const idle = player.withdrawn
      ? w.youWithdrew
      : !over && !me.games.length && this.#outlook(player);
    const games = me.games.map((own) => this.#game(own));
    const elsewhere = token !== SESSION && [
      h("p.quiet", {}, w.aboutOtherDevice),
      linkField(w.otherDeviceLink, tournamentLink(id, { session: token })),
    ];
    const withdraw = button(w.withdraw, () => this.#withdraw(player), ".danger.small");
    return [
      standing?.games ? h("p", {}, w.yourStanding(standing.rank, amount(standing.points))) : null,
      idle && h("p.idle", {}, idle),
      games.length > 0 && h("ul.games", {}, games),
      problemNote(this.#usher.problem),
      !over &&
        h(
          "div.leaving",
          {},
          elsewhere && h("details", {}, h("summary", {}, t.table.otherDevice), elsewhere),
          !player.withdrawn && withdraw,
        ),
    ];
  }

  /** For a player who has no table now. @param {Entrant} player */
  #outlook({ number }) {
    const { next, rounds } = this.#following.view;
    const latest = rounds.at(-1);
    const seated = latest?.tables.some(({ numbers }) => numbers.includes(number));
    if (latest && latest.stage !== "qualifying" && !seated) return words().notInPlayOffs;
    return next ? words().keepOpen : words().noMoreGames;
  }

  /** @param {OwnGame} own */
  #game({ round, table, game, seat }) {
    const w = words();
    const following = this.#following;
    const at = following.view.rounds[round - 1];
    const others = at?.tables[table - 1].numbers.filter((_, each) => each !== seat) ?? [];
    const made = (following.live.get(game)?.status ?? "pending") !== "pending";
    return h(
      "li",
      { key: game },
      h(
        "div",
        {},
        h("b", {}, at && roundName(at), ", ", w.table(table), " "),
        waitingAfter("").includes(game) && tag(t.table.yourTurn, ".bad"),
        h("p.quiet", {}, others.map((number) => following.nameOf(number)).join(", ")),
      ),
      made &&
        following.holdsSeat({ game, seat }) &&
        link("a.button.primary", `games/${game}`, w.toYourTable),
    );
  }

  /** @param {Entrant} player */
  #withdraw({ number }) {
    const { path, token } = this.#following;
    ask(this.#following, () => ({
      title: words().withdraw,
      body: h("p", {}, words().reallyWithdraw),
      grave: true,
      act: () => send(`${path}/players/${number}/withdraw`, {}, { token }),
    }));
  }
}

/** @param {string} text */
const warning = (text) => h("p.warning", {}, text);
