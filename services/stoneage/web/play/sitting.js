/** @import {Commit, View} from "../types.js" */
/** @import {Update} from "./connection.js" */
import { asProblem, call, insist, Problem } from "../lib/api.js";
import { Chronicle } from "./chronicle.js";
import { Connection } from "./connection.js";
import { isOver, keep, keepsake } from "./keepsakes.js";
import { Pacer } from "./pacer.js";
import { Replay } from "./replay.js";
import { Turn } from "./turn.js";

// Showing others' moves may use up this share of a player's time for a decision, and no more.
const CLOCK_SHARE_FOR_PACING = 0.1;

/** This page's stay at one game: the seats that it holds, and what is on the table. */
export class Sitting {
  /** @type {Map<number, string>} */
  tokens = new Map();
  offline = false;
  /** Why the game cannot be shown at all. @type {Problem | null} */
  failure = null;
  /** Why the last request was refused. @type {Problem | null} */
  problem = null;
  /** @type {Replay | null} */
  replay = null;
  #skewMs = 0;
  #given;
  #connection;

  /**
   * @param {string} id
   * @param {{token: string | null, remember: boolean}} given a token whose seat is not known yet,
   *   and whether this browser's own seats count and the given one joins them
   * @param {() => void} changed @param {AbortSignal} signal
   */
  constructor(id, given, changed, signal) {
    this.id = id;
    this.changed = changed;
    this.signal = signal;
    this.#given = given;
    this.chronicle = new Chronicle(id, () => this.#viewer());
    this.turn = new Turn(this);
    this.pacer = new Pacer(this.chronicle, {
      isOwn: (commit) => this.#isOwn(commit),
      patienceMs: () => this.patienceMs(),
      shown: () => this.refresh(),
    });
    this.#connection = new Connection(
      id,
      {
        greeting: () => ({ token: this.#viewer(), after: this.chronicle.latest?.seq }),
        updated: (update) => this.#updated(update),
        dropped: () => this.#dropped(),
        diverged: () => this.#startOver(),
        refused: (problem) => this.#refused(problem),
      },
      signal,
    );
    signal.addEventListener("abort", () => this.replay?.pause());
    this.sitDown();
  }

  /** Whether there is a view yet. */
  get ready() {
    return this.pacer.view !== null;
  }

  /** What is on the table, which may be a few moves behind the game. */
  get view() {
    return /** @type {View} */ (this.replay?.view ?? this.pacer.view);
  }

  get latest() {
    return this.chronicle.latest ?? this.view;
  }

  /** The player whom the page speaks to: of several at one screen, the one who is asked. */
  get me() {
    const asked = this.view.decision?.seat ?? -1;
    const [first] = this.tokens.keys();
    return this.view.players[this.tokens.has(asked) ? asked : first] ?? null;
  }

  /** The server's time, whatever this device's clock says. */
  now() {
    return Date.now() + this.#skewMs;
  }

  /** Connects with the seats that this browser holds now. */
  sitDown() {
    const kept = this.#given.remember ? Object.entries(keepsake(this.id).tokens) : [];
    for (const [seat, token] of kept) this.tokens.set(Number(seat), token);
    this.#connection.open();
  }

  refresh() {
    if (this.ready) this.turn.follow();
    this.changed();
  }

  /** @param {boolean} on */
  setReplay(on) {
    this.replay?.pause();
    this.replay = on ? new Replay(this.chronicle, this.view, this.changed) : null;
    this.refresh();
  }

  /**
   * Sends a move, a resignation, a return or an abort, and keeps its receipt.
   * @param {number} seat @param {string} route @param {unknown} [body]
   * @returns {Promise<boolean>} whether it was accepted
   */
  async post(seat, route, body) {
    this.problem = null;
    const request = { token: this.tokens.get(seat), method: "POST", body };
    const path = `games/${this.id}/${route}`;
    const answer = await insist(path, request, this.signal).catch(asProblem);
    if (answer instanceof Problem) this.problem = answer;
    else keep(this.id, (kept) => Object.assign(kept.receipts, { [answer.seq]: answer.hash }));
    this.changed();
    return !(answer instanceof Problem);
  }

  /** A seat's own view, for a screen that several share. @param {number} seat */
  async faceDownCards(seat) {
    const path = `games/${this.id}?at=${this.view.seq}`;
    /** @type {View} */
    const view = await call(path, { token: this.tokens.get(seat) });
    return view.players[seat].face_down;
  }

  /** A shared screen sees what a spectator sees. */
  #viewer() {
    return this.#given.token ?? (this.tokens.size === 1 ? [...this.tokens.values()][0] : undefined);
  }

  /** @param {Update} update */
  #updated({ view, commits, seat }) {
    const { token, remember } = this.#given;
    this.offline = false;
    if (token && typeof seat === "number" && !view.players[seat].open) {
      this.tokens.set(seat, token);
      if (remember) keep(this.id, (kept) => Object.assign(kept.tokens, { [seat]: token }));
    }
    // A socket's first update names the seat. If it is older than ours, ours may have been lost.
    const older = seat !== undefined && view.seq < (this.chronicle.latest?.seq ?? 0);
    if (older || !this.chronicle.extend(view, commits)) return this.#startOver();
    if (view.clock?.now) this.#skewMs = Date.parse(view.clock.now) - Date.now();
    if (this.tokens.size && (isOver(view) || !this.ready)) {
      keep(this.id, (kept) => {
        kept.commitment ??= view.commitment;
        kept.over = isOver(view);
      });
    }
    const behind = this.pacer.stepsBehind;
    this.pacer.catchUp();
    // Once the table says that it is behind, it has nothing new to say until the next step.
    if (behind <= 2 || seat !== undefined) this.refresh();
  }

  #startOver() {
    this.setReplay(false);
    this.chronicle.clear();
    this.pacer.view = null;
    this.turn.reset();
    this.#connection.reopen();
    this.changed();
  }

  #dropped() {
    this.offline = true;
    this.changed();
  }

  /** A token that no longer works leaves its holder watching. @param {Problem} problem */
  #refused(problem) {
    if (problem.status === 401 && this.#viewer()) {
      this.problem = problem;
      if (this.#given.token) this.#given.token = null;
      else this.tokens.clear();
      this.#connection.open();
    } else {
      this.failure = problem;
    }
    this.changed();
  }

  /** @param {Commit} commit */
  #isOwn({ cause }) {
    return cause?.by === "player" && this.tokens.has(cause.seat ?? -1);
  }

  /** How much longer the page may dwell on past moves. */
  patienceMs() {
    const { clock, decision } = this.latest;
    if (!clock?.deadline || !decision || !this.tokens.has(decision.seat)) return Infinity;
    const started =
      Date.parse(clock.deadline) - clock.seconds * 1000 - clock.banks_ms[decision.seat];
    return started + clock.seconds * 1000 * CLOCK_SHARE_FOR_PACING - this.now();
  }
}
