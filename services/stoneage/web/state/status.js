/** @import {View} from "../types.js" */

/** @param {View} view */
export function isOver(view) {
  return view.status === "finished" || view.status === "aborted";
}

/** A view that release 0.1.0 wrote has no `rules`. @param {View} view */
export function rulesVersion(view) {
  return view.rules ?? 1;
}
