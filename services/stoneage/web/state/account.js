// Who is signed in. The session is a cookie that no script can read. So the browser's storage keeps
// who it belongs to: a page is drawn at once, and a guest's page asks the server nothing.

import { asProblem, Problem, request } from "../lib/api.js";
import { load, save } from "../lib/storage.js";

/**
 * @typedef {{id: string, name: string, created_at: string, moderator: boolean,
 *   has_password: boolean}} Account
 */

/** As a request's `token`, this makes the server use the session's cookie. */
export const SESSION = "cookie";

/** A change fires `account` on the window. @type {Account | null} */
export let account = load("account");

/** @param {Account | null} answer */
export function setAccount(answer) {
  const known = answer && {
    id: answer.id,
    name: answer.name,
    created_at: answer.created_at,
    moderator: answer.moderator,
    has_password: answer.has_password,
  };
  if (JSON.stringify(known) === JSON.stringify(account)) return;
  account = known;
  save("account", known);
  dispatchEvent(new Event("account"));
}

/** Asks whether the session still stands, and what has changed. With no answer, nothing changes. */
export async function refreshAccount() {
  const asked = account;
  if (!asked) return;
  const answer = await request("me", { token: SESSION }).catch(asProblem);
  if (account !== asked) return;
  if (!(answer instanceof Problem)) setAccount(answer);
  else if (["bad_session", "no_accounts"].includes(answer.code)) setAccount(null);
}

export async function signOut() {
  const answer = await request("sessions/current", { token: SESSION, method: "DELETE" }).catch(
    asProblem,
  );
  if (answer instanceof Problem && answer.code !== "bad_session") throw answer;
  setAccount(null);
}

addEventListener("storage", () => setAccount(load("account")));
// The refused request may have left before a sign-in, so the server is asked again.
addEventListener("session-refused", refreshAccount);
refreshAccount();
