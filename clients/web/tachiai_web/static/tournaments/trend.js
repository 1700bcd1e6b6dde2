// A bot's Elo over the runs of a tournament that repeats.

import { h } from "../core/dom.js";
import { moment, t } from "../core/language.js";
import { path } from "../core/request.js";
import { ratingChart } from "../players/rating-chart.js";
import { table } from "../ui/controls.js";
import { isHouseBot, nameOf } from "../ui/players.js";
import { elo, weakerTag } from "./tables.js";

const RUNS_LISTED = 5;
const MOST_BOTS = 4;

/** @param {Tournament} tournament */
export function trendPanels(tournament) {
  if (!tournament.repeat || tournament.system === "swiss") return null;
  const { standings, tested } = tournament;
  const bots = standings.filter((row) => row.bot && !isHouseBot(row));
  return (tested ? [tested] : bots.slice(0, MOST_BOTS)).map(
    (row) =>
      runsOf(row.name, tournament).some(({ own }) => own) &&
      h(
        "section.panel.trend",
        { key: row.id },
        h("h2", t("tournament.trend", { name: nameOf(row) })),
        trend(row.name, tournament),
      ),
  );
}

/**
 * Draws the chart, and lists the latest runs up to this one.
 *
 * @param {string | null} name
 * @param {Tournament} tournament
 */
export function trend(name, tournament) {
  const runs = runsOf(name, tournament);
  const points = runs.flatMap(({ time, own }) =>
    own?.elo == null ? [] : [{ rating: own.elo, time }],
  );
  const rows = runs
    .slice(-RUNS_LISTED)
    .reverse()
    .map(({ id, time, own, isWeaker }) => [
      [h("a", { href: path`#/tournaments/${id}` }, moment(time)), isWeaker && [" ", weakerTag()]],
      h("bdi", own?.bot_version ?? "–"),
      own ? elo(own) : "–",
    ]);
  const describe = (/** @type {object} */ ends) =>
    t("bots.trend", { ...ends, count: points.length });
  return [
    points.length > 1 && ratingChart(points, describe),
    table(t("bots.runs"), [t("bots.run"), t("versions.version"), "Elo"], rows),
  ];
}

/**
 * Returns the finished runs that can be compared with this one, oldest first.
 *
 * @param {string | null} name
 * @param {Tournament} tournament
 */
function runsOf(name, tournament) {
  const { history, status, standings: ratings } = tournament;
  return [...history, ...(status === "finished" ? [{ ...tournament, ratings }] : [])]
    .filter(({ scoring }) => scoring === tournament.scoring)
    .map((run) => ({
      id: run.id,
      time: run.started_at,
      own: run.ratings.find((row) => row.name === name),
      isWeaker: run.regressions.some(({ bot }) => bot === name),
    }));
}
