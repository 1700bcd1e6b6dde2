// What this browser remembers. Where storage is refused, full or erased, a value lasts until the
// tab closes.

const FORMAT = 1;

export class Saved {
  #key;
  #initial;

  constructor(name, initial) {
    this.#key = `tachiai.${name}`;
    this.value = this.#initial = initial;
    this.#read();
    this.onChangeElsewhere(() => this.#read());
  }

  update(changes) {
    this.value = { ...this.value, ...changes };
    try {
      localStorage.setItem(this.#key, JSON.stringify({ ...this.value, format: FORMAT }));
    } catch {
      // `value` still holds it.
    }
  }

  /** Call `listener` when another tab changes the value. */
  onChangeElsewhere(listener) {
    addEventListener("storage", ({ key }) => [this.#key, null].includes(key) && listener());
  }

  #read() {
    try {
      const found = JSON.parse(localStorage.getItem(this.#key));
      if (found) this.value = { ...this.#initial, ...(found.format === FORMAT ? found : {}) };
    } catch {
      // `value` stays as it was.
    }
  }
}

export const credentials = new Saved("account", { name: null, token: null });

/** A sign-up that has had no answer yet. Its key makes it safe to send again. */
export const signUp = new Saved("sign-up", { name: null, key: null });

/** The code in "My bots" that is not yet accepted. The next person here must not find it. */
export const botDrafts = new Saved("bots", { drafts: {} });
addEventListener("signout", () => botDrafts.update({ drafts: {} }));

export const preferences = new Saved("preferences", {
  language: null,
  theme: "auto",
  game: null,
  clock: "rapid",
  peopleOnly: false,
  sound: true,
  notify: true,
  remindAfter: 0,
  /** Those whose lesson is no longer offered. */
  gamesMet: [],
});
