// Answers that a view asks the server for when it first draws them.

import { run } from "../core/display.js";

/** @template Value */
export class OnDemand {
  /** @type {Map<string, Value | null>} */
  #values = new Map();

  /**
   * Returns the value under that key, or null until `fetchValue` has given it.
   *
   * @param {unknown[]} key
   * @param {() => Promise<Value>} fetchValue
   */
  get(key, fetchValue) {
    if (!this.#values.has(key.join())) {
      this.#values.set(key.join(), null);
      run(() => this.refresh(key, fetchValue));
    }
    return this.#values.get(key.join()) ?? null;
  }

  /**
   * @param {unknown[]} key
   * @param {() => Promise<Value>} fetchValue
   */
  async refresh(key, fetchValue) {
    this.#values.set(key.join(), await fetchValue());
  }
}
