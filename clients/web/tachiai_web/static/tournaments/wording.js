// A tournament's terms and its state, each in a line.

import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { language, listOf, moment, number, stopwatch, t, tOr } from "../core/language.js";
import { path, secondsUntil } from "../core/request.js";
import { nameOf } from "../ui/players.js";
import { termsOf } from "../ui/terms.js";
import { ownTimeZone } from "./fields.js";

const MOST_WINNERS_NAMED = 4;

/** @param {{ status: string }} tournament */
export function isUnfinished({ status }) {
  return status === "open" || status === "running";
}

/** @param {Named} player */
export function isMe({ name }) {
  return name !== null && name === account.name;
}

/** 2.5 is 2½. @param {number} value */
export function points(value) {
  return value % 1 === 0.5 ? `${Math.floor(value) || ""}½` : number(value);
}

/** 2 is 2nd. @param {number} rank */
export function ordinal(rank) {
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(rank);
  return t(`ordinal.${form}`, { rank });
}

/** @param {TournamentSummary} tournament */
export function reportAddress({ id }) {
  const zone = ownTimeZone();
  const query = new URLSearchParams({ lang: language, ...(zone && { time_zone: zone }) });
  return `${path`/v1/tournaments/${id}/report.html`}?${query}`;
}

/** @param {TournamentSummary} tournament */
export function termsLine({ game, system, games, clock, ruleset, repeat, time_zone: zone }) {
  return [
    gameName(game),
    t(`tournament.system.${system}`),
    games > 1 && t("tournament.games_each", { count: games }),
    termsOf({ game, rated: false, clock, ruleset: /** @type {string} */ (ruleset) }),
    repeat && t(`tournament.repeat.${repeat}`) + (zone ? ` (${zone})` : ""),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {TournamentSummary} tournament */
export function stage({ status, system, round, rounds, paused, starts_at: starts }) {
  if (paused && isUnfinished({ status })) return t("bar.paused");
  if (status === "open" && starts) return t("tournament.starts", { time: moment(starts) });
  if (status === "running" && system === "swiss")
    return t("tournament.round_of", { round, rounds });
  return t(`tournament.status.${status}`);
}

/** What is happening now. @param {Tournament} tournament */
export function headline(tournament) {
  const { status, system, round, delay, progress, standings } = tournament;
  if (tournament.paused && isUnfinished(tournament)) return stage(tournament);
  if (delay?.until) {
    return t(`tournament.delay.${delay.reason}`, { round: round + 1, time: left(delay.until) });
  }
  if (tournament.waits_for_room) return t("tournament.delay.room");
  if (status === "running" && system !== "swiss") return t("tournament.progress", progress);
  // A gauntlet's first entrant plays more games than the others, so it has no winner.
  const first = standings.filter(({ rank }) => rank === 1);
  if (status === "finished" && system !== "gauntlet" && first.some(({ games }) => games)) {
    const count = first.length;
    if (count > MOST_WINNERS_NAMED) return t("tournament.won_by_many", { count });
    return t("tournament.won_by", { count, names: listOf(first.map((row) => nameOf(row))) });
  }
  return stage(tournament);
}

/** Says which games the results lack, and which bots are unreliable. @param {Tournament} tournament */
export function mishaps({ progress, standings }) {
  const unreliable = (/** @type {Standing} */ row) =>
    t("tournament.unreliable", {
      name: nameOf(row),
      count: row.timeouts + row.abandoned,
      games: row.games,
    });
  return [
    ...(progress.unscored ? [t("tournament.unscored", progress)] : []),
    ...standings.filter((row) => row.unreliable).map(unreliable),
  ];
}

/** @param {Tournament["regressions"][number]} regression */
export function weakened({ bot, opponent, score, baseline }) {
  const share = (/** @type {number} */ value) => number(value, { style: "percent" });
  const names = { bot: nameOf({ name: bot }), opponent: nameOf({ name: opponent }) };
  return t("tournament.weakened", { ...names, score: share(score), baseline: share(baseline) });
}

/** @param {TournamentSummary} tournament */
export function stopReason({ stop_reason: reason }) {
  return reason && tOr("", `tournament.stopped.${reason}`, {});
}

/**
 * Says where the visitor stands.
 * @param {Tournament} tournament
 * @param {Standing} own
 */
export function ownState(tournament, own) {
  if (own.entry !== "joined") return t(`tournament.you.${own.entry}`);
  if (own.sits_out) return t("tournament.you.sits_out");
  const mine = tournament.pairings.filter(({ players }) => players.some(isMe));
  const hasMore = mine.some(({ status }) => status === "waiting");
  if (hasMore && own.break_until && secondsUntil(own.break_until) > 0) {
    return t("tournament.you.resting", { time: left(own.break_until) });
  }
  if (mine[0]?.status === "bye") return t("tournament.you.bye", { count: mine[0].points[0] });
  const isLastRound = tournament.round === tournament.rounds;
  const isDone = isLastRound && !hasMore && mine.every(({ live }) => !live.length);
  return t(isDone ? "tournament.you.done" : "tournament.you.joined");
}

/** @param {string} time */
function left(time) {
  return stopwatch(Math.ceil(secondsUntil(time)));
}
