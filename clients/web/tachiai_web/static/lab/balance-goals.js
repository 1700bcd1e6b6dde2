// A balance search's goals: as the form holds them, as the server takes them, and in words.

import { number, t } from "../core/language.js";

/** Each way that a goal can point, with how the server writes it. Those without `now` take a value. */
export const WAYS = new Map([
  ["below", "<"],
  ["above", ">"],
  ["above.keeps", ">=now"],
  ["below.keeps", "<=now"],
  ["above.now", ">now"],
  ["below.now", "<now"],
  ["below.times", "<now*"],
  ["above.times", ">now*"],
]);

const PERCENTAGES = [
  "drawn_bout_rate",
  "skill_gap",
  "stakes_growth",
  "late_doubt",
  "drama",
  "one_shot_rate",
  "repeated_draw_rate",
  "withdrawn_bout_rate",
  "comeback_rate",
  "starter_win_rate",
  "first_player_win_rate",
  "bout_limit_rate",
  "opener_decision_rate",
];
const AMOUNTS = [
  "decisions_per_game",
  "bouts_per_game",
  "attacks_per_bout",
  "attacks_growth",
  "lead_changes",
  "seats_per_bout",
  "tags_per_bout",
];
const ONLY_FOR_FOUR = ["opener_decision_rate", "seats_per_bout", "tags_per_bout"];

/** @param {LabGame} game */
export function metricsOf({ seats }) {
  return [...PERCENTAGES, ...AMOUNTS].filter((name) => seats > 2 || !ONLY_FOR_FOUR.includes(name));
}

/** @param {GoalChoice} goal */
export function takesValue({ way }) {
  return !WAYS.get(way)?.endsWith("now");
}

/** @param {GoalChoice} goal */
export function isInPercent({ metric, way }) {
  return PERCENTAGES.includes(metric) && !way.includes(".");
}

/**
 * Null if its value is missing or out of range.
 *
 * @param {GoalChoice} goal
 */
export function goalText(goal) {
  const start = `${goal.metric}${WAYS.get(goal.way)}`;
  if (!takesValue(goal)) return start;
  const value = goal.value.replace(",", ".").replace("%", "").trim();
  if (!/^-?\d{1,6}(\.\d{1,6})?$/.test(value)) return null;
  if (!isInPercent(goal)) return start + value;
  return Math.abs(Number(value)) > 100 ? null : `${start}${value}%`;
}

/**
 * @param {LabGame} game
 * @param {Goal} goal
 */
export function goalInWords(game, { metric, sign, offset, factor, keeps }) {
  const relative = factor === 1 ? (keeps ? ".keeps" : ".now") : ".times";
  const way = (sign > 0 ? "above" : "below") + (factor ? relative : "");
  const value = factor ? number(factor, {}) : figure(metric, offset);
  return t(`${game.id}.goal.${way}`, { metric: t(`${game.id}.metric.${metric}`), value });
}

/**
 * @param {string} metric
 * @param {number | null | undefined} value
 */
export function figure(metric, value) {
  if (value == null) return "–";
  const style = PERCENTAGES.includes(metric) ? "percent" : "decimal";
  return number(value, { style, maximumFractionDigits: 1 });
}
