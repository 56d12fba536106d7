// Talking to the platform's page that embeds this table.

/** @import {View} from "../types.js" */
import { server } from "../lib/catalogue.js";
import { applySettings } from "../lib/settings.js";

export class Portal {
  /** The parent's origin, once it has sent a token. */
  #origin = "";
  #told = false;

  /** @param {(token: string | null) => void} seated @param {AbortSignal} signal */
  constructor(seated, signal) {
    const origins = new Set([location.origin, ...server.embed_origins]);
    /** @param {MessageEvent} message */
    const receive = ({ source, origin, data }) => {
      if (source !== parent || !origins.has(origin) || data?.type !== "stoneage:token") return;
      const token = data.token ?? null;
      if (token !== null && typeof token !== "string") return;
      this.#origin = origin;
      if (typeof data.language === "string") applySettings({ language: data.language });
      seated(token);
    };
    addEventListener("message", receive, { signal });
    // This says nothing, and the parent's origin is not known yet.
    parent.postMessage({ type: "stoneage:ready" }, "*");
  }

  /** @param {View} view of a game that is over */
  tellEnded({ id, status, result }) {
    if (this.#told) return;
    this.#told = true;
    parent.postMessage({ type: "stoneage:ended", game: id, status, result }, this.#origin);
  }
}
