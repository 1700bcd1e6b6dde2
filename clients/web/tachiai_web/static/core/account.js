// Who is playing in this browser, and what the server has waiting for them.

import { Api } from "./api.js";
import { run } from "./display.js";
import { credentials } from "./saved.js";

let watch = new AbortController();

export const account = {
  /** The latest `/v1/me`, once it has come. */
  me: null,

  get name() {
    return credentials.value.name;
  },

  async register(api, name) {
    const player = await api.once("POST", "/v1/players", { body: { name } });
    this.use(player.name, player.token);
  },

  async signIn(api, token) {
    const player = await api.once("GET", "/v1/me", { token });
    this.use(player.name, token);
  },

  async remove(api) {
    // Or the watch would find the account gone, and raise the alarm.
    watch.abort();
    try {
      await api.once("DELETE", "/v1/me");
      this.forget();
    } finally {
      this.watch();
    }
  },

  forget() {
    this.use(null, null);
  },

  use(name, token) {
    credentials.update({ name, token });
    this.watch();
  },

  watch() {
    watch.abort();
    watch = new AbortController();
    this.me = null;
    if (!this.name) return;
    const news = new Api(watch.signal).follow("/v1/me", { background: true });
    run(async () => {
      for await (const me of news) this.me = me;
    });
  },
};
