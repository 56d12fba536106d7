import { t } from "../i18n/index.js";

/** In the largest unit that it has a whole one of. @param {number} seconds */
export function duration(seconds) {
  const unit = [86_400, 3600, 60].find((each) => seconds >= each) ?? 1;
  // `span` would call no time at all "0 days".
  return t.game.span(Math.max(1, seconds - (seconds % unit)));
}
