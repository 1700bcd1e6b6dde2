// What the form for a new tournament and the organiser's desk both ask.

import { number, t } from "../core/language.js";
import { menu } from "../ui/controls.js";
import { duration } from "../ui/terms.js";

export const USUAL_BREAK = 10;
const BREAKS = [USUAL_BREAK, 30, 60, 120, 300, 600];
const ROUNDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @type {(seconds: number, choose: (seconds: number) => unknown) => Drawn} */
export function breakMenu(seconds, choose) {
  const options = including(BREAKS, seconds).map((each) => [each, duration(each)]);
  return menu(t("tournament.form.break"), options, seconds, choose);
}

/**
 * 0 leaves it to the number of players, which is possible only before the start.
 * @type {(rounds: number, begun: number, choose: (rounds: number) => unknown) => Drawn}
 */
export function roundsMenu(rounds, begun, choose) {
  const options = including([0, ...ROUNDS], rounds)
    .filter((each) => each >= begun)
    .map((each) => [each, each ? number(each) : t("tournament.form.rounds.auto")]);
  return menu(t("tournament.form.rounds"), options, rounds, choose);
}

/** @type {(usual: number[], chosen: number) => number[]} */
function including(usual, chosen) {
  return [...new Set([...usual, chosen])].sort((a, b) => a - b);
}

export function ownTimeZone() {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone === "Etc/Unknown" ? null : zone;
}

/** Returns the fault of a start time as it was typed, if it has one. @param {string} local */
export function startFault(local) {
  const days = (Date.parse(local) - Date.now()) / 86_400_000;
  if (!local || (days > 0 && days < 365)) return null;
  return () => t(days <= 0 ? "tournament.form.past" : "tournament.form.invalid.starts_at");
}

/**
 * Adds the offset to a local time, whose hour stays as typed even if the clocks skip it that day.
 *
 * @param {string} local Such as 2027-03-05T20:30, or empty for no time.
 */
export function withOffset(local) {
  if (!local) return null;
  const ahead = Date.parse(`${local}Z`) - Date.parse(local);
  const offset = new Date(Math.abs(ahead) || 0).toISOString().slice(11, 16);
  return `${local}:00${ahead < 0 ? "-" : "+"}${offset}`;
}

/** The reverse: a time as a `datetime-local` field holds it. @param {string | null} time */
export function asLocal(time) {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * Returns the field that the server refused with no `reason`, and the fault to show under it.
 *
 * @param {Json} problem
 * @returns {[field: string, fault: () => string]}
 */
export function refusedField({ errors = {}, reason }) {
  const field = reason ? "" : (Object.keys(errors)[0] ?? "").split(".")[0];
  return [field, () => t(`tournament.form.invalid.${field}`)];
}
