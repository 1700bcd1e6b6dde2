// Standings and pairings.

import { h } from "../core/dom.js";
import { number, t } from "../core/language.js";
import { path } from "../core/request.js";
import { table } from "../ui/controls.js";
import { playerName } from "../ui/players.js";
import { isMe, points } from "./wording.js";

/** @typedef {[heading: unknown, cell: (row: Standing) => unknown]} Column */

/**
 * @param {Tournament} tournament
 * @param {Standing[]} rows
 * @param {(row: Standing) => unknown} [open] What a press on a row's name does.
 */
export function standingsTable(tournament, rows, open) {
  const columns = figures(tournament);
  return table(
    t("tournament.standings"),
    [t("leaderboards.player"), ...columns.map(([heading]) => heading)],
    rows.map((row) => [entrant(tournament, row, open), ...columns.map(([, cell]) => cell(row))]),
    "figures.standings",
  );
}

/** @param {Pairing[]} pairings */
export function pairingList(pairings, hasLinks = true) {
  return h(
    "ul.pairings",
    pairings.map((each) => pairing(each, hasLinks)),
  );
}

/** @param {string} name */
export function tiebreakHeading(name) {
  return h("abbr", { title: t(`tiebreak.${name}`) }, t(`tiebreak.${name}.short`));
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
    if (system === "gauntlet") break;
    columns.push([tiebreakHeading(name), (row) => points(row.tiebreaks[name])]);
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

/** @type {(tournament: Tournament, row: Standing, open?: (row: Standing) => unknown) => Drawn} */
function entrant({ regressions }, row, open) {
  const state = row.removed ? "removed" : row.sits_out ? "sits_out" : row.entry;
  const parts = [
    h("span.rank", row.rank),
    h(
      "span.entrant",
      playerName(row),
      row.bot_version && h("bdi.note", row.bot_version),
      row.unreliable && h("span.tag", t("tournament.unreliable.tag")),
      row.name && regressions.some(({ bot }) => bot === row.name) && weakerTag(),
      state !== "joined" && h("span.tag", t(`tournament.entry.${state}`)),
    ),
  ];
  const flags = { class: { me: isMe(row) } };
  if (!open || !row.name) return h(".leader", flags, parts);
  const opener = { type: "button", "aria-haspopup": "dialog", onclick: () => open(row) };
  return h("button.leader", { ...flags, ...opener }, parts);
}

export function weakerTag() {
  return h("span.tag.weaker", t("tournament.weaker"));
}

/** @type {(pairing: Pairing, hasLink: boolean) => Drawn} */
function pairing({ players, points: scored, status, unscored, matches, live }, hasLink) {
  const [first, second] = players;
  const score = scored.some(Boolean) || status === "forfeit" ? scored.map(points).join("–") : null;
  const match = hasLink && (live[0] ?? matches.at(-1));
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
