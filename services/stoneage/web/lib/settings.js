import { load, save } from "./storage.js";

/** Each pace's factor on the time that a move is shown. @type {Record<string, number>} */
export const PACES = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 };

const DEFAULTS = { language: "", name: "", pace: "normal", sound: false, forced: true };

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...load("settings") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  save("settings", { ...load("settings"), ...changes });
  applySettings(changes);
}

/** Applies changes without storing them. @param {Partial<typeof DEFAULTS>} changes */
export function applySettings(changes) {
  Object.assign(settings, changes);
  dispatchEvent(new Event("settings"));
}
