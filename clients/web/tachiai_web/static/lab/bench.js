// The designer's work in progress. It stays in this browser, so a reload loses nothing.

import { Saved } from "../core/saved.js";

/** `cards` is an uploaded ruleset, or null for the standard one; `variants` null ticks them all. */
export const bench = new Saved("lab", {
  cards: null,
  file: null,
  variants: null,
  bots: ["steady", "greedy"],
  games: 500,
});

/** The cards with these variants, as `{ name, ruleset }`, named as a playtest would name them. */
export function rulesetWith(variants) {
  const { cards } = bench.value;
  const name = [cards?.name ?? "standard", ...variants].join("+");
  return { name, ruleset: cards ? { ...cards, variants } : name };
}
