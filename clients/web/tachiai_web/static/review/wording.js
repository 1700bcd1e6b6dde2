// A review's figures and choices in words.

import { listOf, number, t, tOr } from "../core/language.js";

/** @typedef {import("./findings.js").Subject} Subject */

export const percent = (/** @type {number} */ chance) => number(chance, { style: "percent" });

/** @param {string} verdict */
export function isFault(verdict) {
  return ["inaccuracy", "mistake", "blunder"].includes(verdict);
}

/**
 * @param {number} place Among the seat's decisions.
 * @param {string} kind A verdict, or a moment's kind.
 */
export function headline(place, kind) {
  return t("review.headline", { number: place + 1, what: tOr(kind, `review.kind.${kind}`) });
}

/** @param {ReviewedSeat} seat */
export function tally({ decisions, faults }) {
  const made = Object.entries(faults).filter(([, count]) => count);
  const counted = made.map(([name, count]) => t(`review.count.${name}`, { count }));
  const what = counted.length ? listOf(counted) : t("review.count.none");
  return t("review.tally", { count: decisions, what });
}

/**
 * @param {Subject} subject
 * @param {Judged} decision
 */
export function tellDecision(subject, { chance, loss, played, best, verdict }) {
  const values = {
    played: tellChoice(subject, played),
    best: tellChoice(subject, best),
    before: percent(chance),
    after: percent(chance - loss),
  };
  if (isFault(verdict)) return t("review.told.fault", values);
  return t(verdict === "good" ? "review.told.good" : "review.told.best", values);
}

/**
 * @param {Subject} subject
 * @param {ReviewedMoment} moment
 * @param {Judged} decision
 */
export function tellMoment(subject, { kind, before, after }, decision) {
  if (kind === "fault") return tellDecision(subject, decision);
  const values = {
    played: tellChoice(subject, decision.played),
    before: percent(before),
    after: percent(after),
  };
  const key = kind === "luck" ? `luck.${after > before ? "good" : "bad"}` : kind;
  return tOr("", `review.told.${key}`, values);
}

/**
 * @param {Subject} subject
 * @param {Json[]} actions
 */
function tellChoice({ game, ruleset }, actions) {
  return listOf(actions.flatMap((action) => game.describe(action, ruleset) ?? []));
}
