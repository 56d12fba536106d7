import { settings } from "../lib/settings.js";
import { de } from "./de/index.js";
import { en } from "./en/index.js";

/**
 * Every language has the type of the English messages, so `tsc` finds what a translation lacks.
 * @type {Record<string, typeof en>}
 */
export const LANGUAGES = { en, de };

/** The messages of the chosen language. */
export let t = en;

function applyLanguage() {
  const preferred = [settings.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
  t = LANGUAGES[preferred.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en"];
  document.documentElement.lang = t.code;
}

applyLanguage();
addEventListener("settings", applyLanguage);
