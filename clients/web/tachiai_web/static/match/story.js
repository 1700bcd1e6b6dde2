// A match in words: its ruleset, its players' names, its log and how it ended.

import { h } from "../core/dom.js";
import { listOf, t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { readable } from "../boards/plain-text.js";
import { sentence } from "../boards/recap.js";
import { isDoubles, sideWith } from "../boards/seats.js";
import { walkover } from "../tournaments/walkover.js";

/** The ruleset in full, from its name or from a custom one. */
export async function fetchRuleset(api, gameId, ruleset = "standard") {
  if (typeof ruleset === "string") return api.get(path`/v1/games/${gameId}/rulesets/${ruleset}`);
  return (await api.post(path`/v1/games/${gameId}/rulesets/check`, ruleset)).ruleset;
}

/**
 * A `Line` for each event that is worth a line. `history` is all of the match's events, and `leftBy`
 * the seat that resigned or ran out of time.
 * @param {Game} game
 * @param {Json[]} events
 * @param {{ names: string[], ruleset: Json, history?: Json[], leftBy?: number | null }} about
 * @returns {Line[]}
 */
export function narrate(game, events, { names, ruleset, history = events, leftBy = null }) {
  const story = { names, ruleset, history };
  return events.flatMap((event) => {
    const last = ["game_over", "match_aborted"].includes(event.type);
    const text = last ? ending(game, { left_by: leftBy, ...event }, names) : game.narrate(event, story);
    const side = sideWith(game, event.seat ?? null);
    return text ? [{ event, side, text, major: last || game.isMajor(event) }] : [];
  });
}

/** Who won, and why. Like the two below, it reads a match or a match's last event. */
export function ending(game, ended, names) {
  return `${verdict(game, ended, names)}. ${reason(game, ended, names)}`.trim();
}

/** @type {(game: Game, ended: Json, names: string[], readerSeat?: number | null) => string} */
export function verdict(game, ended, names, seat = null) {
  const { result } = ended;
  if (!result) return walkover(ended, names, seat)?.verdict ?? t("result.aborted");
  if (!result.winners.length) return t("result.draw");
  if (seat === null) {
    return t("result.winner", { name: winnersIn(result, names), count: result.winners.length });
  }
  const who = isDoubles(game) ? "result.side" : "result";
  return t(result.winners.includes(seat) ? `${who}.won` : `${who}.lost`);
}

export function reason(game, ended, names) {
  const { result, abort_reason: cause, left_by: leftBy } = ended;
  if (!result) return walkover(ended, names)?.reason ?? tOr("", `aborted.${cause}`);
  const loser = names.find((_name, seat) => !result.winners.includes(seat));
  const who = { winner: winnersIn(result, names), loser, leaver: names[leftBy] };
  const general = tOr(result.reason && `${readable(result.reason)}.`, `reason.${result.reason}`, who);
  return tOr(general, `${game.id}.reason.${result.reason}`, who);
}

/** Returns why the decision's last action was refused, or null if it was not. */
export function refusalIn(game, decision, ruleset) {
  if (!decision?.refusal) return null;
  const { rule, action, detail } = decision.refusal;
  return game.explain(rule, action, decision.view, ruleset) ?? detail;
}

function winnersIn({ winners }, names) {
  return listOf(winners.map((seat) => names[seat]));
}

export function log(lines, near) {
  const items = lines.map((line) => sentence(line, near));
  return h(".log", { role: "group", "aria-label": t("match.log"), tabindex: 0 }, h("ol", items));
}
