// The designer's work in progress. It stays in this browser, so a reload loses nothing.

import { Saved } from "../core/saved.js";

const LONGEST_NAME = 40;

/** `cards` is an uploaded ruleset, or null for the standard one; `variants` null ticks them all. */
export const bench = new Saved("lab", {
  cards: null,
  file: null,
  variants: null,
  bots: ["steady", "greedy"],
  games: 500,
});

/** The cards with these variants, named as the command line would name them. */
export function rulesetWith(variants) {
  const { cards } = bench.value;
  if (!cards) return ["standard", ...variants].join("+");
  const name = [[...cards.name].slice(0, LONGEST_NAME).join(""), ...variants].join("+");
  return { ...cards, name, variants };
}

export function nameOfRuleset(ruleset) {
  return ruleset.name ?? ruleset;
}
