// What the server says about itself and about the printed pieces. Loaded once, before any page.

/** @import {Components, Server} from "../types.js" */
import { insist } from "./api.js";

/** @type {Server} */
export let server;

/** @type {Components} */
export let components;

export async function loadCatalogue() {
  [server, components] = await Promise.all([insist("server"), insist("components")]);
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
