// Who is playing in this browser, and what the server has waiting for them.
//
// The key is in `localStorage`, which browsers erase. So the server also sets a cookie for it,
// which no script can read, and which gets this page a key again.

import { Api, newRequestKey } from "./api.js";
import { run } from "./display.js";
import { credentials, signUp } from "./saved.js";
import { socket } from "./socket.js";

export const SCOPES = ["read", "play", "organise", "lab", "programs", "account"];

let watch = new AbortController();

/** Only a key with every scope and no expiry gets a cookie, a first password or a sign-in link. */
export function isWhole(key) {
  return key.expires_at === null && SCOPES.every((scope) => key.scopes.includes(scope));
}

/** Only requests keep a ticket. And a tournament drops an offline player whose opponent is away. */
function mustStayOnline(me) {
  return Boolean(me?.ticket || me?.matches.some((match) => match.tournament));
}

export const account = {
  /** @type {Json} The latest `/v1/me`, once it has come. */
  me: null,
  /** @type {Access | null} The latest `/v1/me/access`, once it has come. */
  access: null,
  /** @type {string | null} The name that `me` and `access` are for. */
  watched: null,

  get name() {
    return credentials.value.name;
  },

  /** With no key, redeems the cookie if there is one. It waits for as long as an outage lasts. */
  async recover(api = new Api(new AbortController().signal)) {
    const found = !this.name && (await api.cookie(null));
    if (found && !this.name) credentials.update({ name: found.name, token: found.token });
  },

  /** Signs up, unless there is a cookie by now: a new account's would replace it. */
  async register(api, name) {
    await this.recover(api).catch((problem) => {
      if (!["unauthorized", "forbidden"].includes(problem.code)) throw problem;
    });
    if (this.name) return this.watch();
    if (signUp.value.name !== name) signUp.update({ name, key: newRequestKey() });
    const player = await api.create("/v1/players", { name }, signUp.value.key);
    signUp.update({ name: null, key: null });
    this.use(player.name, player.token);
  },

  /** @returns {Promise<Access>} */
  async refreshAccess(api) {
    this.access = await api.get("/v1/me/access");
    return this.access;
  },

  /** Fetches `me` at once. While a screen follows something else, the watch asks only every 5 s. */
  async refresh() {
    const api = new Api(watch.signal);
    const me = await api.get("/v1/me");
    if (!this.me || me.version >= this.me.version) this.hear(me);
  },

  hear(me) {
    this.me = me;
    dispatchEvent(new Event("account-news"));
  },

  /** Revokes the key that this browser holds, and with it the cookie. */
  signOut(api) {
    const body = new URLSearchParams({ token: credentials.value.token });
    return this.leave(() => api.once("POST", "/oauth/revoke", { body, token: null }));
  },

  remove(api, password) {
    return this.leave(() => api.once("DELETE", "/v1/me", { body: { password } }));
  },

  async leave(ask) {
    // Or the watch would find the key gone, and raise the alarm.
    watch.abort();
    try {
      await ask();
      this.forget();
    } finally {
      this.watch();
    }
  },

  forget() {
    this.use(null, null);
  },

  use(name, token) {
    const isLeaving = this.name && this.name !== name;
    credentials.update({ name, token });
    this.watch();
    if (isLeaving) dispatchEvent(new Event("signout"));
  },

  watch() {
    watch.abort();
    watch = new AbortController();
    if (this.watched !== this.name) this.me = this.access = null;
    this.watched = this.name;
    if (!this.name) return;
    const api = new Api(watch.signal);
    socket.listen(credentials.value.token, watch.signal);
    const hidden = () => (mustStayOnline(this.me) ? "ask" : "listen");
    run(async () => {
      for await (const me of api.follow("/v1/me", { background: true, hidden })) {
        this.hear(me);
      }
    });
    run(async () => {
      const { token } = await this.refreshAccess(api);
      dispatchEvent(new CustomEvent("account-access", { detail: api }));
      // It is refused at any address but the server's public one. The key works without it.
      if (isWhole(token)) await api.cookie(credentials.value.token).catch(() => {});
    });
  },
};
