// The designer's choices in the lab. They stay in this browser, so a reload loses nothing.

import { Saved } from "../core/saved.js";

/**
 * `game` is the one that the cards are tried in, if not the first. `current`, `rivals` and
 * `baseline` are ids of versions; `variants` null ticks them all. `cards` and `file` are an upload
 * from before versions were kept on the server.
 *
 * @type {Bench}
 */
const CLEAN = {
  game: null,
  current: null,
  rivals: [],
  baseline: null,
  variants: null,
  stacking: "alone",
  bots: ["steady"],
  games: 500,
  paper: "a4",
  cards: null,
  file: null,
};

/** @type {{ value: Bench, update: (changes: Partial<Bench>) => void }} */
export const bench = new Saved("lab", CLEAN);

// The next person at this browser must not find the cards.
addEventListener("signout", () => bench.update(CLEAN));

/**
 * The list with or without the item.
 *
 * @param {string[]} items
 * @param {string} item
 * @param {boolean} on
 */
export function toggled(items, item, on) {
  const others = items.filter((other) => other !== item);
  return on ? [...others, item] : others;
}
