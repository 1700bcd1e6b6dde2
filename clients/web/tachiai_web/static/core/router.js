// Opens the screen that the URL's hash names.
//
// A screen is a function `(api, ...parts of the hash)` that gives `{ title(), view() }`, at once
// or later. Its `api.signal` aborts when the visitor leaves it. It may also give `subject` (the id
// of what it shows), `notice()` (a line for the top of the page), `placesInbox`, and `wayBack` (for
// a wait that ends with its screen, the address to come back to in its place).

import { Api } from "./api.js";
import { focusOn, run } from "./display.js";
import { Problem } from "./request.js";

let routes = null;
let visit = new AbortController();

/**
 * `screen` is null while one opens, and `visits` tells one visit from the next.
 * @type {{ section: string, screen: Json, visits: number }}
 */
export const current = { section: "", screen: null, visits: 0 };

/** `screens` has a screen for each first part of the hash; `failed(error)` gives one too. */
export function startRouter(screens, failed) {
  routes = { screens: new Map(Object.entries(screens)), failed };
  addEventListener("hashchange", reopen);
  reopen();
}

/** With `replace`, the Back button skips the screen that is being left. */
export function go(hash, { replace = false } = {}) {
  location[replace ? "replace" : "assign"](hash);
}

export function reopen() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [section = "", ...parts] = location.hash.split("/").slice(1);
  Object.assign(current, { section, screen: null, visits: current.visits + 1 });
  run(async () => {
    const screen = await open(new Api(signal), section, parts).catch((error) => {
      signal.throwIfAborted();
      return routes.failed(error);
    });
    signal.throwIfAborted();
    current.screen = screen;
    if (current.visits === 1) return;
    scrollTo(0, 0);
    focusOn("main");
  });
}

async function open(api, section, parts) {
  const screen = routes.screens.get(section);
  const names = decoded(parts);
  if (!screen || !names) throw new Problem(404, { code: "not_found" });
  return screen(api, ...names);
}

function decoded(parts) {
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return null;
  }
}
