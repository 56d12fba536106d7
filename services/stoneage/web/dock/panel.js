/** @import {Child} from "../lib/dom.js" */

/**
 * What the dock shows for one decision. `submit` runs on Enter and on the submit button.
 * @typedef {object} Panel
 * @property {string} title
 * @property {Child} [note]
 * @property {string | false} [warning]
 * @property {"place" | "tools" | "purchase" | "feed"} [tip] the pointer for a first game
 * @property {Child} [controls]
 * @property {Child} [buttons]
 * @property {() => unknown} [submit]
 */

export {};
