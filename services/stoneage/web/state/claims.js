// Signing up or in keeps the games of this browser: each seat's token is traded for the account.

import { asProblem, Problem, request } from "../lib/api.js";
import { embedded } from "../lib/navigation.js";
import { account, SESSION } from "./account.js";
import { savedGame, savedGameIds, updateSavedGame } from "./saved-games.js";

// These stay true, so such a seat is not offered again, and its token is kept.
const FINAL = ["not_claimable", "already_seated", "bad_token"];

let underWay = Promise.resolve();

/** Claims them now and at each sign-in. The window event `claimed` says that some have moved. */
export function keepGamesOnSignIn() {
  if (embedded) return;
  const claim = () => (underWay = underWay.then(claimAll));
  addEventListener("account", claim);
  claim();
}

async function claimAll() {
  const claimer = account?.id;
  let any = false;
  for (const id of savedGameIds()) {
    if (!claimer || account?.id !== claimer) break;
    const { tokens, offered } = savedGame(id);
    // Of several people at one screen, the account is the first.
    const [seat, token] = Object.entries(tokens)[0] ?? [];
    if (!seat || offered) continue;
    const options = { token: SESSION, body: { token } };
    const answer = await request(`games/${id}/claim`, options).catch(asProblem);
    if (answer instanceof Problem && answer.retryable) break;
    const refused = answer instanceof Problem;
    if (refused && !FINAL.includes(answer.code)) continue;
    updateSavedGame(id, (saved) => {
      saved.offered = true;
      if (!refused) delete saved.tokens[seat];
    });
    any ||= !refused;
  }
  if (any) dispatchEvent(new Event("claimed"));
}
