// One HTTP request to the API, and what can go wrong with it.

import { either } from "./time.js";

let serverAhead = 0;

/** A refusal as problem+json, or `offline` when no answer came from the server itself. */
export class Problem extends Error {
  /** @type {number} */ status;
  /** @type {string} */ code;
  /** @type {Match | undefined} */ match;
  /** @type {boolean | undefined} */ banned;

  constructor(status, body, retryAfter = null) {
    super(body.detail ?? body.code);
    Object.assign(this, body, { status, retryAfter });
  }

  /** Whether the same request may well work in a moment. */
  get passing() {
    return this.code === "offline" || (this.status >= 500 && this.code !== "game_failed");
  }
}

export async function request(method, path, options) {
  const { query = {}, body, token, headers, signal, patience = 120, asFile = false } = options;
  const { referrerPolicy } = options;
  const given = Object.entries(query).filter(([, value]) => value != null);
  const url = given.length ? `${path}?${new URLSearchParams(given)}` : path;
  const isForm = body instanceof FormData || body instanceof URLSearchParams;
  const json = body !== undefined && !isForm;
  // A connection that died quietly would otherwise be waited on for minutes.
  const deadline = AbortSignal.timeout(((query.wait ?? 0) + patience) * 1000);
  let response, answer;
  try {
    response = await fetch(url, {
      method,
      cache: "no-store",
      referrerPolicy,
      signal: either(signal, deadline),
      body: json ? JSON.stringify(body) : body,
      headers: {
        ...headers,
        ...(json && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
    });
    // A proxy's own refusal is no JSON.
    const readable = response.headers.get("Content-Type")?.includes("json");
    if (asFile && response.ok) return await response.blob();
    answer = readable && response.status !== 204 ? await response.json() : null;
  } catch {
    signal.throwIfAborted();
    throw new Problem(0, { code: "offline" });
  }
  serverAhead = Date.parse(response.headers.get("Date")) - Date.now() || 0;
  if (response.ok) return answer;
  const unexplained = { code: response.status === 413 ? "too_large" : "unavailable" };
  const retryAfter = Number(response.headers.get("Retry-After")) || null;
  throw new Problem(response.status, answer ?? unexplained, retryAfter);
}

/** By the server's clock, to the second: a device's own may be minutes off. */
export function secondsSince(time) {
  return Math.max(0, (Date.now() + serverAhead - Date.parse(time)) / 1000);
}

export function secondsUntil(time) {
  return Math.max(0, (Date.parse(time) - Date.now() - serverAhead) / 1000);
}

/** A path with its values escaped: path`/v1/players/${name}`. */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Whether the address leads to this computer alone, and so is of no use to a phone. */
export function isLoopback(url) {
  return /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(new URL(url).hostname);
}
