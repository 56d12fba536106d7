/** @import {Child} from "./dom.js" */

import { patch } from "./dom.js";

/**
 * A custom element that draws itself from its `input` and its own fields.
 * @template Input
 */
export class Component extends HTMLElement {
  #input = /** @type {Input} */ (undefined);
  #lifetime = new AbortController();

  get input() {
    return this.#input;
  }

  set input(input) {
    this.#input = input;
    if (this.isConnected) this.draw();
  }

  /** Aborted when the element leaves the page. */
  get signal() {
    return this.#lifetime.signal;
  }

  connectedCallback() {
    this.#lifetime = new AbortController();
    this.start();
    this.draw();
  }

  disconnectedCallback() {
    this.#lifetime.abort();
  }

  /** @param {number} ms @param {() => unknown} action */
  every(ms, action) {
    const timer = setInterval(action, ms);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  start() {}

  /** @returns {Child} */
  render() {
    return null;
  }

  draw() {
    if (this.isConnected) patch(this, this.render());
  }
}
