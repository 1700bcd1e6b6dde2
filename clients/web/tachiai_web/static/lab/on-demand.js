// Answers that a view asks the server for when it first draws them.

import { run } from "../core/display.js";

/** @template Value */
export class OnDemand {
  /** @type {Map<string, Value | null>} */
  #values = new Map();
  /** @type {Map<string, Promise<Value>>} The newest request, whose answer alone is kept. */
  #asked = new Map();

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
    const asked = fetchValue();
    this.#asked.set(key.join(), asked);
    const value = await asked;
    if (this.#asked.get(key.join()) === asked) this.#values.set(key.join(), value);
  }
}
