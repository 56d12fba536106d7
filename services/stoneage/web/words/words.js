import { settings } from "../lib/settings.js";
import { de } from "./de/all.js";
import { en } from "./en/all.js";

/**
 * Every language has English's shape, so `tsc` finds what a translation lacks.
 * @type {Record<string, typeof en>}
 */
export const LANGUAGES = { en, de };

/** The words of the chosen language. */
export let t = en;

function follow() {
  const wished = [settings.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
  t = LANGUAGES[wished.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en"];
  document.documentElement.lang = t.code;
}

follow();
addEventListener("settings", follow);
