// A review's figures, verdicts and choices in words.

import { h } from "../core/dom.js";
import { number, t, tOr } from "../core/language.js";

/** Chess's signs, so that no verdict rests on its colour. @type {Record<string, string>} */
export const SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

export const percent = (/** @type {number} */ chance) => number(chance, { style: "percent" });

/** @param {string} kind A verdict, or a moment's kind. */
export function sign(kind) {
  const text = SIGNS[kind] ?? (kind === "forced" ? "–" : "~");
  return h("span.sign", { "aria-hidden": true }, text);
}

/** @param {string} verdict */
export function verdictName(verdict) {
  return tOr(verdict, `review.verdict.${verdict}`);
}

/** @param {ReviewedMoment} moment */
export function swingKind({ kind, before, after }) {
  return kind === "luck" ? `${after > before ? "good" : "bad"}_luck` : kind;
}

/**
 * The chance of winning, and what became of it.
 * @param {number} before
 * @param {number} after
 */
export function chances(before, after) {
  const figures = [...new Set([before, after].map(percent))].join(" → ");
  const label = t("review.chances");
  return h("span.chances", { title: label }, h("span.unseen", label, " "), figures);
}

/**
 * Words a choice as the board's buttons do. Without the view, a board may have no words for it.
 * @param {Reviewed} subject
 * @param {Json[]} actions
 * @param {Json} [view]
 */
export function tellChoice({ game, ruleset }, actions, view) {
  return actions.flatMap((action) => game.describe(action, ruleset, view) ?? []).join(", ");
}

/**
 * Says why a fault is one. Where the review has no reason, it says what the fault cost.
 * @param {Game} game
 * @param {Judged} decision
 */
export function tellReason({ base }, { reason, chance, loss }) {
  const cost = t("review.cost", { before: percent(chance), after: percent(chance - loss) });
  if (!reason) return cost;
  const [played, best] = [reason.played, reason.best].map((share) => Math.round(10 * share));
  const inTen = { played, best, count: played };
  const general = tOr(cost, `review.reason.${reason.kind}`, inTen);
  return tOr(general, `${base}.why.${reason.kind}`, inTen);
}
