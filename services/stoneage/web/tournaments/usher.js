/** @import {View} from "../types.js" */
/** @import {Following} from "./following.js" */
/** @import {OwnGame} from "./types.js" */

import { asProblem, Problem, request } from "../lib/api.js";
import { chime } from "../lib/chime.js";
import { navigate } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { SESSION } from "../state/account.js";
import { randomText, takeSeat } from "../state/joining.js";
import { savedGame, updateSavedGame } from "../state/saved-games.js";

/**
 * Takes the player's seat at each new table, and in a live tournament leads them there. It does so
 * only while the page is in sight, so a forgotten tab does not hide a no-show.
 */
export class Usher {
  /** Why a seat could not be taken. It is tried again. @type {Problem | null} */
  problem = null;
  /** The games that this page has seated its player at, or found them at. @type {Set<string>} */
  #seated = new Set();
  /** @type {Set<string>} */
  #announced = new Set();
  #busy = false;
  #following;
  #changed;

  /** @param {Following} following @param {() => void} changed */
  constructor(following, changed) {
    this.#following = following;
    this.#changed = changed;
  }

  /** Whether a table waits for a player who is looking elsewhere. */
  get calling() {
    const { live, me } = this.#following;
    const misses = (/** @type {OwnGame} */ { game }) =>
      live.get(game)?.missing.includes(me.player?.number ?? 0);
    return document.hidden && me.games.some(misses);
  }

  /** Call it with each reading of the tournament. */
  async follow() {
    const { me, live, view, signal } = this.#following;
    const fresh = me.games.filter((own) => {
      // A reissued link brings another token, which must be saved too.
      const seated = this.#seated.has(own.game) && this.#following.holdsSeat(own);
      return !seated && (live.get(own.game)?.status ?? "pending") !== "pending";
    });
    if (this.calling) this.#announce(fresh);
    if (this.#busy || document.hidden) return;
    this.#busy = true;
    this.problem = null;
    for (const own of fresh) {
      const joined = await this.#sitDown(own).catch(asProblem);
      if (joined instanceof Problem) this.problem = joined;
      else this.#seated.add(own.game);
      if (joined === true && view.settings.rounds_at_once === 1 && !signal.aborted) {
        navigate(`games/${own.game}`);
      } else if (!signal.aborted) this.#changed();
    }
    this.#busy = false;
  }

  /** @param {OwnGame[]} games */
  #announce(games) {
    if (settings.sound && games.some(({ game }) => !this.#announced.has(game))) chime();
    for (const { game } of games) this.#announced.add(game);
  }

  /** Gives whether the seat was still to be taken. @param {OwnGame} own */
  async #sitDown({ game, seat }) {
    const { token } = this.#following;
    /** @type {View} */
    const view = await request(`games/${game}`, { token });
    const open = view.status === "waiting" && view.players[seat].open;
    if (token === SESSION) {
      if (open) await takeSeat(game, null).catch(unlessSeated);
      return open;
    }
    updateSavedGame(game, (saved) => {
      saved.commitment ??= view.commitment;
      if (open) saved.nonces[seat] ??= randomText();
    });
    if (open) {
      const body = { nonce: savedGame(game).nonces[seat] };
      await request(`games/${game}/join`, { token, body }).catch((error) => {
        unlessSeated(error);
        updateSavedGame(game, (saved) => delete saved.nonces[seat]);
      });
    }
    // An account cannot claim such a seat, so it is not offered to one.
    updateSavedGame(game, (saved) => {
      saved.tokens[seat] = token;
      saved.offered = true;
    });
    return open;
  }
}

/** The player's other device may have been quicker. @param {unknown} error */
function unlessSeated(error) {
  if (asProblem(error).code !== "already_seated") throw error;
}
