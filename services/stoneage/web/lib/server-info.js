// The answers of /v1/server and /v1/components. They are loaded once, before any page is drawn.

/** @import {Components, Server} from "../types.js" */

import { requestWithRetry } from "./api.js";

/** @type {Server} */
export let server;

/** @type {Components} */
export let components;

export async function loadServerInfo() {
  [server, components] = await Promise.all([
    requestWithRetry("server"),
    requestWithRetry("components"),
  ]);
}

/** @param {string} id */
export const cardById = (id) => byId(components.cards, id);

/** @param {string} id */
export const buildingById = (id) => byId(components.buildings, id);

/** @template {{id: string}} Piece @param {Piece[]} pieces @param {string} id */
function byId(pieces, id) {
  const piece = pieces.find((each) => each.id === id);
  if (!piece) throw new Error(`The server lists no piece ${id}.`);
  return piece;
}
