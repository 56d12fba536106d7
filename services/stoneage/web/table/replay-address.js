/** @import {GameSession} from "../state/game-session.js" */

// Safari throws if a page changes its address more than 100 times in 10 seconds.
const WRITE_EVERY_MS = 200;

/** Keeps a replay's position in the address as `?at=SEQ`, so that it can be reloaded and shared. */
export class ReplayAddress {
  #wanted = Number(new URLSearchParams(location.search).get("at"));
  #timer = 0;

  /** Opens the replay that the address asked for, once. @param {GameSession} session */
  restore(session) {
    const seq = this.#wanted;
    this.#wanted = 0;
    if (Number.isInteger(seq) && seq > 0) session.replayAt(seq);
  }

  /** @param {GameSession} session */
  follow(session) {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      if (session.signal.aborted || this.#wanted) return;
      const address = new URL(location.href);
      const { replay } = session;
      if (replay) address.searchParams.set("at", String(session.history.steps[replay.step]));
      else address.searchParams.delete("at");
      if (address.href !== location.href) history.replaceState(null, "", address);
    }, WRITE_EVERY_MS);
  }
}
