/** @import {View} from "../types.js" */

/** @param {View} view */
export function isOver(view) {
  return view.status === "finished" || view.status === "aborted";
}
