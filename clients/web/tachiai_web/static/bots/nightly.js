// A hosted bot's nightly gauntlets against house bots, and its Elo in their runs.

import { gameName, RANKED_GAMES } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { language, listOf, moment, t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { ratingChart } from "../players/rating-chart.js";
import { ownTimeZone } from "../tournaments/form.js";
import { elo } from "../tournaments/tables.js";
import { isMe, isUnfinished, stage, weakened } from "../tournaments/wording.js";
import { button, table } from "../ui/controls.js";
import { refreshed } from "../ui/refreshed.js";

/** A first bot may lose every match to the other two, and its trend would then say nothing. */
const OPPONENTS = ["random", "greedy", "steady"];
const GAMES_EACH = 40;
const HOUR = 3;
const RUNS_LISTED = 5;

/**
 * One repeating gauntlet: its runs to come, soonest first, and the last that finished.
 * @typedef {{ game: string, coming: TournamentSummary[], last: Tournament | null }} Series
 */

/**
 * Gives a view, which takes the games that the bot plays now.
 * @param {Api} api
 * @param {string} name
 */
export function nightlyPanels(api, name) {
  const found = refreshed(api, () => findSeries(api, name));

  /** @param {string} game */
  async function start(game) {
    const { id } = await api.create("/v1/tournaments", {
      name: t("bots.nightly.name", { name }),
      game,
      system: "gauntlet",
      games: GAMES_EACH,
      entrants: [name, ...OPPONENTS],
      open: false,
      repeat: "daily",
      starts_at: nextNight(),
      time_zone: ownTimeZone(),
    });
    // If the first run cannot start, the panel must not offer a second gauntlet.
    await api.post(path`/v1/tournaments/${id}/start`).finally(found.refresh);
    go(path`#/tournaments/${id}`);
  }

  /** @type {(series: Series, isPlayed: boolean) => Drawn} */
  function panel({ game, coming: [next], last }, isPlayed) {
    const terms = { count: GAMES_EACH, bots: listOf(OPPONENTS) };
    return h(
      "section.panel.nightly",
      { key: game, "data-game": game },
      h("h2", t("bots.nightly", { game: gameName(game) })),
      last && trend(name, last),
      next && h("p", h("a", { href: path`#/tournaments/${next.id}` }, stage(next))),
      !next &&
        isPlayed && [
          h("p.note", t("bots.nightly.about", terms)),
          button(t("bots.nightly.start"), () => start(game)),
        ],
    );
  }

  return (/** @type {string[]} */ games) =>
    found.value
      ?.filter(({ game, coming, last }) => games.includes(game) || coming.length || last)
      .map((series) => panel(series, games.includes(series.game)));
}

function nextNight() {
  const time = new Date();
  if (time.getHours() >= HOUR) time.setDate(time.getDate() + 1);
  time.setHours(HOUR, 0, 0, 0);
  return time.toISOString();
}

/**
 * Returns for each game the visitor's newest repeating gauntlet with that bot in it.
 * @param {Api} api
 * @param {string} name
 * @returns {Promise<Series[]>}
 */
async function findSeries(api, name) {
  /** @type {{ items: TournamentSummary[] }} */
  const { items } = await api.get("/v1/tournaments", { player: name, limit: 100 });
  const own = items.filter((it) => it.system === "gauntlet" && it.repeat && isMe(it.organiser));
  const seriesOf = async (/** @type {Game} */ { id: game }) => {
    const ofGame = own.filter((it) => it.game === game);
    const newest = ofGame.find(isUnfinished) ?? ofGame[0];
    const runs = ofGame.filter(({ series }) => series === newest.series);
    const finished = runs.find(({ status }) => status === "finished");
    const last = finished ? await api.get(path`/v1/tournaments/${finished.id}`) : null;
    return { game, coming: runs.filter(isUnfinished).reverse(), last };
  };
  return Promise.all(RANKED_GAMES.map(seriesOf));
}

/**
 * @param {string} name
 * @param {Tournament} last
 */
function trend(name, last) {
  const earlier = last.history.filter(({ scoring }) => scoring === last.scoring);
  const runs = [...earlier, { ...last, ratings: last.standings }].map((run) => ({
    id: run.id,
    time: run.started_at,
    own: run.ratings.find((row) => row.name === name),
  }));
  const points = runs.flatMap(({ time, own }) =>
    own?.elo == null ? [] : [{ rating: own.elo, time }],
  );
  const rows = runs
    .slice(-RUNS_LISTED)
    .reverse()
    .map(({ id, time, own }) => [
      h("a", { href: path`#/tournaments/${id}` }, moment(time)),
      h("bdi", own?.bot_version ?? "–"),
      own ? elo(own) : "–",
    ]);
  const report = `${path`/v1/tournaments/${last.id}/report.html`}?lang=${language}`;
  const describe = (/** @type {object} */ ends) =>
    t("bots.trend", { ...ends, count: points.length });
  return [
    last.regressions.filter(({ bot }) => bot === name).map((it) => h("p.fault", weakened(it))),
    points.length > 1 && ratingChart(points, describe),
    table(t("bots.runs"), [t("bots.run"), t("versions.version"), "Elo"], rows),
    h("a.button", { href: report }, t("bots.report")),
  ];
}
