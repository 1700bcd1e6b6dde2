// Standings and pairings.

import { h } from "../core/dom.js";
import { number, t } from "../core/language.js";
import { path } from "../core/request.js";
import { table } from "../ui/controls.js";
import { playerLink, playerName } from "../ui/players.js";
import { isMe, points } from "./wording.js";

/** @typedef {[heading: unknown, cell: (row: Standing) => unknown]} Column */

/**
 * @param {Tournament} tournament
 * @param {Standing[]} rows
 */
export function standingsTable(tournament, rows) {
  const columns = figures(tournament);
  return table(
    t("tournament.standings"),
    [t("leaderboards.player"), ...columns.map(([heading]) => heading)],
    rows.map((row) => [entrant(row), ...columns.map(([, cell]) => cell(row))]),
    "figures.standings",
  );
}

/** @param {Pairing[]} pairings */
export function pairingList(pairings) {
  return h("ul.pairings", pairings.map(pairing));
}

/** @param {Named[]} players */
export function nameList(players) {
  const item = (/** @type {Named} */ player) =>
    h("li", { key: player.id, class: { me: isMe(player) } }, playerName(player));
  return h("ul.names", players.map(item));
}

/**
 * @param {Tournament} tournament
 * @returns {Column[]}
 */
function figures({ system, standings }) {
  /** @type {Column[]} */
  const columns = [[t("tournament.points"), (row) => h("b", points(row.points))]];
  if (system !== "swiss") columns.push([t("leaderboards.matches"), (row) => number(row.games)]);
  if (standings.some(({ elo }) => elo !== null)) return [...columns, ["Elo", elo]];
  for (const name of Object.keys(standings[0]?.tiebreaks ?? {})) {
    const heading = h("abbr", { title: t(`tiebreak.${name}`) }, t(`tiebreak.${name}.short`));
    if (system !== "gauntlet") columns.push([heading, (row) => number(row.tiebreaks[name])]);
  }
  return columns;
}

/** @param {RunRating} row */
export function elo({ elo, elo_interval: interval }) {
  if (elo === null || !interval) return "–";
  const whole = { maximumFractionDigits: 0, useGrouping: false };
  const margin = Math.round((interval[1] - interval[0]) / 2);
  return [number(elo, whole), margin > 0 && h("span.note", ` ±${margin}`)];
}

/** @param {Standing} row */
function entrant(row) {
  return h(
    ".leader",
    { class: { me: isMe(row) } },
    h("span.rank", row.rank),
    h(
      "span.entrant",
      playerLink(row),
      row.bot_version && h("bdi.note", row.bot_version),
      row.unreliable && h("span.tag", t("tournament.unreliable.tag")),
      row.entry !== "joined" && h("span.tag", t(`tournament.entry.${row.entry}`)),
    ),
  );
}

/** @param {Pairing} pairing */
function pairing({ players, points: scored, status, unscored, matches, live }) {
  const [first, second] = players;
  const score = scored.some(Boolean) || status === "forfeit" ? scored.map(points).join("–") : null;
  const match = live[0] ?? matches.at(-1);
  const parts = [
    playerName(first),
    h(
      "span.score",
      score && h("b", score),
      status !== "played" && h("span.note", t(`tournament.pairing.${status}`)),
      unscored > 0 &&
        status !== "void" &&
        h("span.note", t("tournament.pairing.unscored", { count: unscored })),
    ),
    second ? playerName(second) : h("span"),
  ];
  const flags = { class: { me: players.some(isMe), live: status === "live" } };
  return h(
    "li",
    { key: players.map(({ id }) => id).join() },
    match
      ? h("a.pairing", { ...flags, href: path`#/matches/${match}` }, parts)
      : h(".pairing", flags, parts),
  );
}
