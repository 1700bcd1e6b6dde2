// Who is playing in this browser, and what the server has waiting for them.

import { Api, newRequestKey } from "./api.js";
import { run } from "./display.js";
import { path } from "./request.js";
import { credentials, signUp } from "./saved.js";

let watch = new AbortController();

export const account = {
  /** @type {Json} The latest `/v1/me`, once it has come. */
  me: null,

  get name() {
    return credentials.value.name;
  },

  async register(api, name) {
    if (signUp.value.name !== name) signUp.update({ name, key: newRequestKey() });
    const player = await api.create("/v1/players", { name }, signUp.value.key);
    signUp.update({ name: null, key: null });
    this.use(player.name, player.token);
  },

  async signIn(api, token) {
    const player = await api.once("GET", "/v1/me", { token });
    this.use(player.name, token);
  },

  /** Revokes the key that this browser holds. */
  signOut(api, keyId) {
    return this.leave(api, path`/v1/me/tokens/${keyId}`);
  },

  remove(api) {
    return this.leave(api, "/v1/me");
  },

  async leave(api, url) {
    // Or the watch would find the key gone, and raise the alarm.
    watch.abort();
    try {
      await api.once("DELETE", url);
      this.forget();
    } finally {
      this.watch();
    }
  },

  forget() {
    this.use(null, null);
    dispatchEvent(new Event("signout"));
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
      for await (const me of news) {
        this.me = me;
        dispatchEvent(new Event("account-news"));
      }
    });
  },
};
