// A goal as the form holds it, as the server writes it, and in words.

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
const GOAL = /^(\w+)([<>])(=?)(now)?\*?([^%]*)(%?)$/;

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
  if (!/^-?\d{1,9}(\.\d{1,6})?$/.test(value)) return null;
  if (!isInPercent(game, goal)) return start + value;
  return Math.abs(Number(value)) > 100 ? null : `${start}${value}%`;
}

/**
 * Reads a goal that the server has accepted.
 *
 * @param {Game} game
 * @param {string} text
 * @returns {GoalChoice}
 */
export function readGoal(game, text) {
  const [, metric, sign, orEqual, now, written, percent] = GOAL.exec(text.replace(/\s/g, "")) ?? [];
  const relative = written ? ".times" : orEqual ? ".keeps" : ".now";
  const way = (sign === ">" ? "above" : "below") + (now ? relative : "");
  const scale = !now && !percent && isShare(game, metric) ? 100 : 1;
  const value = Number((scale * Number(written.replace(",", "."))).toFixed(6));
  return { metric, way, value: written && String(value) };
}

/**
 * @param {Game} game
 * @param {string} text
 */
export function goalInWords(game, text) {
  const goal = readGoal(game, text);
  const value = number(Number(goal.value), {}) + (isInPercent(game, goal) ? "%" : "");
  return t(`${game.id}.goal.${goal.way}`, { metric: metricName(game, goal.metric), value });
}
