/** @import {Caller, LiveTable, Table, Tournament} from "./types.js" */

import { asProblem, Problem, request } from "../lib/api.js";
import { account, SESSION } from "../state/account.js";
import { clearAddress, invitationInAddress, secretInAddress } from "../state/links.js";
import { savedGame } from "../state/saved-games.js";
import { entryIn, updateEntry } from "./entries.js";
import { words } from "./words.js";

// A larger tournament has more pages open, so each asks less often.
const PAUSE_MS = 1500;
const PAUSE_MS_A_PLAYER = 8;
const IDLE_PAUSE_MS = 10_000;

/** Follows one tournament, and who this browser is in it. Asking claims nothing. */
export class Following {
  /** @type {Tournament | null} */
  #view = null;
  /** @type {Caller | null} */
  #me = null;
  /** What the link in the address offers, or false if it is not valid. @type {Caller | false | null} */
  offer = null;
  /** The tables that have no result yet, by game. @type {Map<string, LiveTable>} */
  live = new Map();
  /** Why the last attempt to read it failed. @type {Problem | null} */
  problem = null;
  /** Whether the server has ended the session that this browser had. */
  signedOut = false;
  #reads = 0;
  #timer = 0;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} signal */
  constructor(id, changed, signal) {
    this.id = id;
    this.path = `tournaments/${id}`;
    this.changed = changed;
    this.signal = signal;
    const refresh = () => this.refresh();
    for (const event of ["account", "online"]) addEventListener(event, refresh, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get ready() {
    return this.#view !== null;
  }

  get view() {
    return /** @type {Tournament} */ (this.#view);
  }

  get me() {
    return /** @type {Caller} */ (this.#me);
  }

  get over() {
    return this.view.status === "finished" || this.view.status === "cancelled";
  }

  /** The time that is set for the next round. One that starts as soon as it can has none. */
  get nextTime() {
    const { next, settings } = this.view;
    return next && settings.round_times.includes(next.at) ? next.at : null;
  }

  /** The token that stands for this browser's player. */
  get token() {
    return entryIn(this.id).session ?? SESSION;
  }

  /**
   * Whether the game would open with the player's seat, and not for a spectator.
   * @param {{game: string, seat: number}} own
   */
  holdsSeat({ game, seat }) {
    return this.token === SESSION || savedGame(game).tokens[seat] === this.token;
  }

  /** @param {number} number */
  nameOf(number) {
    return this.view.players[number - 1]?.name ?? words().erased(number);
  }

  /** @param {Table} table */
  liveAt(table) {
    return table.status === "playing" ? this.live.get(table.game) : undefined;
  }

  async refresh() {
    const own = ++this.#reads;
    clearTimeout(this.#timer);
    const read = await this.#read().catch(asProblem);
    if (own !== this.#reads || this.signal.aborted) return;
    if (read instanceof Problem) this.problem = read;
    else [this.#me, this.#view, this.live, this.offer, this.problem] = [...read, null];
    const idle = document.hidden || (this.ready ? this.over : !this.problem?.retryable);
    const pause = PAUSE_MS + PAUSE_MS_A_PLAYER * (this.#view?.players.length ?? 0);
    this.#timer = setTimeout(() => this.refresh(), idle ? IDLE_PAUSE_MS : pause);
    this.changed();
  }

  /** @returns {Promise<[Caller, Tournament, Map<string, LiveTable>, Caller | false | null]>} */
  async #read() {
    const me = await this.#identify();
    const offer = await this.#readLink(me);
    if (offer === "taken over") return this.#read();
    /** @type {Tournament} */
    const view = me.version === this.#view?.version ? this.#view : await this.#get("");
    /** @type {LiveTable[]} */
    const tables = view.status === "running" ? (await this.#get("/live")).tables : [];
    return [me, view, new Map(tables.map((table) => [table.game, table])), offer];
  }

  /** An organiser may also play as a guest, and then has two tokens. @returns {Promise<Caller>} */
  async #identify() {
    const { session } = entryIn(this.id);
    const [guest, member] = await Promise.all([
      session ? this.#whoHolds(session) : null,
      account && this.#whoHolds(SESSION),
    ]);
    if (guest) return { ...guest, organiser: member ? member.organiser : false };
    if (session && session === entryIn(this.id).session) {
      this.signedOut = true;
      updateEntry(this.id, { session: undefined });
    }
    return member || this.#get("/me");
  }

  /** Another device's session is taken over, unless that would displace a player. @param {Caller} me */
  async #readLink(me) {
    const [address, session] = [location.href, secretInAddress("session")];
    const token = session ?? invitationInAddress();
    const holder = token ? await this.#whoHolds(token) : null;
    if (!holder || address !== location.href) return holder;
    if (me.player && (holder.may_sign_up || holder.player?.number === me.player.number)) {
      clearAddress();
      return null;
    }
    if (!session || me.player || !holder.player) return holder;
    updateEntry(this.id, { session });
    clearAddress();
    return "taken over";
  }

  /** False if the server refuses it. @param {string} token @returns {Promise<Caller | false>} */
  async #whoHolds(token) {
    const answer = await this.#get("/me", token).catch(asProblem);
    if (!(answer instanceof Problem)) return answer;
    if (answer.status === 401) return false;
    throw answer;
  }

  /** @param {string} route @param {string} [token] */
  #get(route, token) {
    return request(this.path + route, { token });
  }
}
