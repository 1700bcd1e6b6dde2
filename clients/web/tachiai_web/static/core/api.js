// The public API as one screen uses it: it rides out outages, and stops when the screen closes.

import { redraw } from "./display.js";
import { request } from "./request.js";
import { credentials } from "./saved.js";
import { socket } from "./socket.js";
import { either, pause } from "./time.js";

/** @type {number} */
const WAIT_SECONDS = 25;
const ATTEMPT_SECONDS = 15;
const LONGEST_RETRY_SECONDS = 3;
/** Well within the 30 s for which a request keeps a ticket, and its player online. */
const ASKING_SECONDS = 10;
/** The least time between two requests, however much news the socket brings. */
const SPACING_SECONDS = 1;

let retrying = 0;

// A browser opens six connections to an origin, for all its tabs together. So only a visible tab
// holds a request open, for its newest follower alone; its other followers ask now and then.
const followers = [];
let turnover = new AbortController();

function turnOver() {
  turnover.abort();
  turnover = new AbortController();
}
document.addEventListener("visibilitychange", turnOver);
addEventListener("online", turnOver);

export function isReconnecting() {
  return retrying > 0;
}

export function newRequestKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Api {
  constructor(signal) {
    this.signal = signal;
  }

  get(path, query) {
    return persist(() => this.#attempt("GET", path, { query }), this.signal);
  }

  /** A POST that is safe to send twice. */
  post(path, body, query) {
    const passing = (problem) => problem.passing || isBusy(problem);
    return persist(() => this.#attempt("POST", path, { body, query }), this.signal, passing);
  }

  /** The same for a file, which may take long, or may no longer be readable. */
  upload(path, body, query) {
    return persist(() => this.once("POST", path, { body, query }), this.signal, isBusy);
  }

  put(path, body) {
    return persist(() => this.#attempt("PUT", path, { body }), this.signal);
  }

  delete(path) {
    return persist(() => this.#attempt("DELETE", path), this.signal);
  }

  /** A POST that makes something, once however often it has to be sent. */
  create(path, body, key = newRequestKey()) {
    const headers = { "Idempotency-Key": key };
    const passing = (problem) => problem.passing && problem.status !== 500;
    return persist(() => this.#attempt("POST", path, { body, headers }), this.signal, passing);
  }

  /** Sets the cookie for `token`, or with null redeems it. */
  cookie(token) {
    // Under the page's own policy of no-referrer, some browsers send `Origin: null`.
    const options = { token, referrerPolicy: "same-origin" };
    return persist(() => this.#attempt("POST", "/v1/sessions/cookie", options), this.signal);
  }

  once(method, path, options) {
    const { token } = credentials.value;
    return request(method, path, { token, signal: this.signal, ...options });
  }

  #attempt(method, path, options) {
    return this.once(method, path, { ...options, patience: ATTEMPT_SECONDS });
  }

  /**
   * The resource as it is, then again with each piece of news, for as long as the caller asks.
   * It comes at least every `wait()` seconds, and `lost()` is called when a request has failed.
   *
   * In a hidden tab, `hidden()` says when it comes: "rest" for not until the tab is shown, "listen"
   * for whenever the account has news, and "ask" for every 10 s as well.
   */
  async *follow(path, options = {}) {
    const { background = false, wait = () => WAIT_SECONDS } = options;
    const { lost = () => {}, hidden = () => "rest" } = options;
    const self = Symbol(path);
    followers.splice(background ? 0 : followers.length, 0, self);
    turnOver();
    let latest = null;
    let isBehind = true;
    let signal = null;
    let rings = 0;
    try {
      for (;;) {
        if (!signal || signal.aborted) signal = either(this.signal, turnover.signal);
        const holds = !document.hidden && followers.at(-1) === self;
        // After a failure or an interruption it asks without waiting, to catch up at once.
        const ask = (failures) => {
          rings = socket.rings;
          const waits = holds && !isBehind && !failures;
          const query = waits ? { wait: wait(), after: latest.version } : {};
          return this.#attempt("GET", path, { query, signal }).catch((problem) => {
            if (!signal.aborted) lost();
            throw problem;
          });
        };
        try {
          if (!isBehind && !holds) await idle(hidden(), background ? 5 : 1.5, rings, signal);
          latest = await persist(ask, signal);
        } catch (error) {
          if (this.signal.aborted || !signal.aborted) throw error;
          isBehind = true;
          continue;
        }
        isBehind = false;
        yield latest;
        redraw();
      }
    } finally {
      followers.splice(followers.indexOf(self), 1);
      turnOver();
    }
  }
}

/** Waits until a follower that holds no request should ask again. With no socket, it polls. */
async function idle(need, pollSeconds, rings, signal) {
  if (!document.hidden) return pause(pollSeconds, signal);
  if (need === "rest") return pause(Infinity, signal);
  await pause(SPACING_SECONDS, signal);
  const seconds = !socket.isListening ? pollSeconds : need === "ask" ? ASKING_SECONDS : Infinity;
  await socket.ringAfter(rings, seconds - SPACING_SECONDS, signal);
}

/** A 429 that asks for over a minute is a quota's, about which the player must do something. */
function isBusy({ status, retryAfter }) {
  return status === 503 || (status === 429 && retryAfter <= 60);
}

async function persist(attempt, signal, passing = (it) => it.passing || it.status === 429) {
  let failures = 0;
  try {
    for (;;) {
      try {
        return await attempt(failures);
      } catch (problem) {
        if (!passing(problem)) throw problem;
        if (failures++ === 0) retrying += 1;
        redraw();
        const backoff = Math.min(0.25 * 2 ** failures, LONGEST_RETRY_SECONDS);
        await pause((problem.retryAfter ?? backoff) + Math.random() / 2, signal);
      }
    }
  } finally {
    if (failures) retrying -= 1;
    redraw();
  }
}
