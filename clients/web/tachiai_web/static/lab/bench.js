// The designer's choices in the lab. They stay in this browser, so a reload loses nothing.

import { Saved } from "../core/saved.js";

/**
 * `game` is the one that the cards are tried in, if not the first. `current`, `rivals` and
 * `baseline` are ids of versions. With no `current` he works on his newest, and with `rivals` null
 * against its parent. `variants` is null until he ticks some. `cards` and `file` are an upload from
 * before versions were kept on the server.
 *
 * @type {Bench}
 */
const CLEAN = {
  game: null,
  current: null,
  rivals: null,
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

/** @type {BalanceChoices} */
const NO_CHOICES = { goals: [], locks: [], maxChanges: 4, games: null };

/** @type {{ value: BalanceChoices, update: (changes: Partial<BalanceChoices>) => void }} */
export const searchChoices = new Saved("balance", NO_CHOICES);

// The next person at this browser must not find the cards, which the locks name too.
addEventListener("signout", () => {
  bench.update(CLEAN);
  searchChoices.update(NO_CHOICES);
});

/**
 * Makes that version the current one, with its parent as its rival.
 *
 * @param {string} id
 */
export function workOn(id) {
  bench.update({ current: id, rivals: null, baseline: null });
}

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
