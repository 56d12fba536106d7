// The account's seeks. Asking for them keeps them alive, so that goes on from page to page. This
// also takes the player to a paired table, and back to the lobby if that is called off.

import { asProblem, Problem, request } from "../lib/api.js";
import { navigate } from "../lib/navigation.js";
import { load, save } from "../lib/storage.js";
import { account, SESSION } from "./account.js";

/**
 * @typedef {"live" | "slow"} Pace
 * @typedef {{id: string, players: number, pace: Pace, status: string, game: string | null,
 *   join_within_seconds: number | null, waited_seconds: number, others_waiting: number,
 *   stalled: boolean}} Seek
 */

const OFTEN_MS = 1000;
const SELDOM_MS = 10_000;
// Whether to ask for seeks on whichever page is loaded next.
const HAS_SEEKS = "has-seeks";
// A slow table waits for hours, and its player is taken there only once.
const SLOW_TABLE_SHOWN = "slow-table-shown";

/** The window's event `seeks` tells of each change. */
export const seeking = {
  /** @type {Seek[]} */
  seeks: [],
  /** When `seeks` was read, by `performance.now()`. */
  readAt: 0,
  /** The ids of the seeks whose last table was called off. @type {Set<string>} */
  calledOff: new Set(),
  /** Whether a seek has ended with no game, and not by Cancel. */
  ended: false,
  offline: false,
};

/** @type {string | null} */
let liveTableShown = null;
// Only the answer to the latest question counts.
let question = 0;
let timer = 0;

/** @param {number} players @param {Pace} pace */
export async function startSeek(players, pace) {
  const seek = await request("seeks", { token: SESSION, body: { players, pace } });
  seeking.ended = false;
  show([...seeking.seeks.filter((each) => each.pace !== pace), seek]);
}

/** @param {Seek} seek */
export async function cancelSeek({ id }) {
  const options = { token: SESSION, method: "DELETE" };
  const answer = await request(`seeks/${id}`, options).catch(asProblem);
  if (answer instanceof Problem && answer.status !== 404) throw answer;
  seeking.ended = false;
  show(seeking.seeks.filter((each) => each.id !== id));
}

export async function readSeeks() {
  if (!account) return show([]);
  const asked = ++question;
  const answer = await request("seeks", { token: SESSION }).catch(asProblem);
  const ended = !(answer instanceof Problem) && (await anyHasEnded(answer.seeks));
  if (asked !== question) return;
  seeking.ended ||= ended;
  if (!(answer instanceof Problem)) return show(answer.seeks);
  if (answer.status >= 400 && !answer.retryable && answer.status < 500) return show([]);
  seeking.offline = true;
  changed();
}

/** A seek also leaves the list when its game starts. @param {Seek[]} listed */
async function anyHasEnded(listed) {
  const gone = seeking.seeks.filter(({ id }) => !listed.some((each) => each.id === id));
  const reads = gone.map(({ id }) => request(`seeks/${id}`, { token: SESSION }).catch(asProblem));
  return (await Promise.all(reads)).some((answer) => answer.code === "no_such_seek");
}

/** @param {Seek[]} seeks */
function show(seeks) {
  question++;
  const before = seeking.seeks;
  Object.assign(seeking, { seeks, readAt: performance.now(), offline: false });
  save(HAS_SEEKS, seeks.length > 0 || null);
  for (const seek of seeks) {
    const earlier = before.find(({ id }) => id === seek.id)?.game;
    if (earlier && earlier !== seek.game) {
      seeking.calledOff.add(seek.id);
      if (isAt(earlier)) navigate("./");
    }
  }
  goToNewTable();
  changed();
}

/** A live table cannot wait. A slow one interrupts no other page. */
function goToNewTable() {
  const tableOf = (/** @type {Pace} */ pace) => seeking.seeks.find((s) => s.pace === pace)?.game;
  const [live, slow] = [tableOf("live"), tableOf("slow")];
  if (live && live !== liveTableShown) {
    liveTableShown = live;
    if (!isAt(live)) navigate(`games/${live}`);
  } else if (slow && slow !== load(SLOW_TABLE_SHOWN) && isInLobby()) {
    save(SLOW_TABLE_SHOWN, slow);
    navigate(`games/${slow}`);
  }
}

function changed() {
  clearTimeout(timer);
  const soon = seeking.seeks.some(({ pace, game, waited_seconds }) => {
    return pace === "live" || (game ? isAt(game) : waited_seconds * 1000 < SELDOM_MS);
  });
  if (seeking.seeks.length || seeking.offline) {
    timer = setTimeout(readSeeks, soon ? OFTEN_MS : SELDOM_MS);
  }
  dispatchEvent(new Event("seeks"));
}

/** @param {string} game */
function isAt(game) {
  return location.pathname.endsWith(`/games/${game}`);
}

function isInLobby() {
  return location.pathname === new URL(document.baseURI).pathname;
}

/** A number of seconds from the last answer, counted on since. @param {1 | -1} direction */
export function secondsNow(/** @type {number} */ seconds, direction) {
  return Math.max(0, seconds + direction * Math.floor((performance.now() - seeking.readAt) / 1000));
}

addEventListener("account", readSeeks);
if (load(HAS_SEEKS)) readSeeks();
