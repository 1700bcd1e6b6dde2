// What this browser remembers. Where storage is refused or full, it lasts until the tab closes.

const FORMAT = 1;

export class Saved {
  #key;
  #initial;

  constructor(name, initial) {
    this.#key = `tachiai.${name}`;
    this.#initial = initial;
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
      this.value = { ...this.#initial, ...(found?.format === FORMAT ? found : {}) };
    } catch {
      this.value = this.#initial;
    }
  }
}

export const credentials = new Saved("account", { name: null, token: null });

/** A sign-up that has had no answer yet. Its key makes it safe to send again. */
export const signUp = new Saved("sign-up", { name: null, key: null });

export const preferences = new Saved("preferences", {
  language: null,
  theme: "auto",
  game: null,
  clock: "rapid",
  peopleOnly: false,
  sound: true,
  notify: true,
});
