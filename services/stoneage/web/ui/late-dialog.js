import { t } from "../i18n/index.js";
import { h } from "../lib/dom.js";

/**
 * The body of a dialog whose script is loaded on demand, or a note that loading has failed.
 * Either is a function, since markup that has not changed is not drawn again.
 * @param {Promise<unknown>} loading @param {string} element @param {unknown} input
 */
export async function bodyOnceLoaded(loading, element, input) {
  try {
    await loading;
    return () => h(element, { input });
  } catch (error) {
    // The network is away, or the server has been upgraded since this script was loaded.
    if (!(error instanceof TypeError)) throw error;
    return () => h("p.problem", { role: "alert" }, t.ui.pageFailed);
  }
}
