// A hosted bot's nightly gauntlets against house bots, and its Elo in their runs.

import { gameName, RANKED_GAMES } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { listOf, t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { ownTimeZone } from "../tournaments/fields.js";
import { trend } from "../tournaments/trend.js";
import { isMe, isUnfinished, reportAddress, stage, weakened } from "../tournaments/wording.js";
import { button } from "../ui/controls.js";
import { refreshed } from "../ui/refreshed.js";

/** A first bot may lose every match to the other two, and its trend would then say nothing. */
const OPPONENTS = ["random", "greedy", "steady"];
const GAMES_EACH = 40;
const HOUR = 3;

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
      last && [
        last.regressions.filter(({ bot }) => bot === name).map((it) => h("p.fault", weakened(it))),
        trend(name, last),
        h("a.button", { href: reportAddress(last) }, t("bots.report")),
      ],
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
