// A player's name, shown so that a guest cannot pass for an account.

/** @import {Player} from "../types.js" */

import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";
import { embedded, link } from "../lib/navigation.js";
import { server } from "../lib/server-info.js";
import { tribeName } from "./icons.js";

/** An account's name leads to its profile. @param {Player} player */
export function playerLabel(player) {
  const { account, name, bot, open } = player;
  if (embedded || !server.accounts || bot || open) return tribeName(player);
  if (account && name) {
    return link("a.player-label", `players/${encodeURIComponent(name)}`, tribeName(player));
  }
  const props = { "data-guest": name ? t.myGames.guest : null };
  return h("span.player-label", props, tribeName(player));
}

/** @param {{rated?: boolean}} game */
export function ratedTag({ rated }) {
  return rated && h("span.tag.rated", {}, t.myGames.rated);
}
