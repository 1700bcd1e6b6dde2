// A balance search's goals: as the form holds them, as the server takes them, and in words.

import { number, t } from "../core/language.js";
import { isShare, metricName } from "./wording.js";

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

/** @param {GoalChoice} goal */
export function takesValue({ way }) {
  return !WAYS.get(way)?.endsWith("now");
}

/**
 * @param {Game} game
 * @param {GoalChoice} goal
 */
export function isInPercent(game, { metric, way }) {
  return isShare(game, metric) && !way.includes(".");
}

/**
 * Null if its value is missing or out of range.
 *
 * @param {Game} game
 * @param {GoalChoice} goal
 */
export function goalText(game, goal) {
  const start = `${goal.metric}${WAYS.get(goal.way)}`;
  if (!takesValue(goal)) return start;
  const value = goal.value.replace(",", ".").replace("%", "").trim();
  if (!/^-?\d{1,6}(\.\d{1,6})?$/.test(value)) return null;
  if (!isInPercent(game, goal)) return start + value;
  return Math.abs(Number(value)) > 100 ? null : `${start}${value}%`;
}

/**
 * @param {Game} game
 * @param {Goal} goal
 */
export function goalInWords(game, { metric, sign, offset, factor, keeps }) {
  const relative = factor === 1 ? (keeps ? ".keeps" : ".now") : ".times";
  const way = (sign > 0 ? "above" : "below") + (factor ? relative : "");
  const value = factor ? number(factor, {}) : figure(game, metric, offset);
  return t(`${game.id}.goal.${way}`, { metric: metricName(game, metric), value });
}

/**
 * @param {Game} game
 * @param {string} metric
 * @param {number | null | undefined} value
 */
export function figure(game, metric, value) {
  if (value == null) return "–";
  const style = isShare(game, metric) ? "percent" : "decimal";
  return number(value, { style, maximumFractionDigits: 1 });
}
