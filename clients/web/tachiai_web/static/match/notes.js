// What this browser keeps of a player's live matches, so that a reload loses nothing.

import { Saved } from "../core/saved.js";

const MOST_MATCHES = 50;

const saved = new Saved("matches", { notes: {} });
addEventListener("signout", () => saved.update({ notes: {} }));

/** The notes on one match. */
export class Notes {
  #id;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
  }

  /** @returns {Json} */
  get value() {
    return saved.value.notes[this.#id] ?? {};
  }

  /** @param {Json} changes */
  update(changes) {
    const notes = [...this.#others(), [this.#id, { ...this.value, ...changes }]];
    saved.update({ notes: Object.fromEntries(notes.slice(-MOST_MATCHES)) });
  }

  discard() {
    if (this.#id in saved.value.notes) saved.update({ notes: Object.fromEntries(this.#others()) });
  }

  #others() {
    return Object.entries(saved.value.notes).filter(([id]) => id !== this.#id);
  }
}
