// A player's ratings and past matches.

import { h } from "../core/dom.js";
import { day, t } from "../core/language.js";
import { path } from "../core/request.js";
import { GAMES } from "../games/registry.js";
import { openList } from "../ui/pages.js";
import { botMark, playerName, ratingChange } from "../ui/players.js";
import { ratingChart } from "../ui/rating-chart.js";
import { termsOf } from "../ui/terms.js";

export async function playerScreen(api, name = "") {
  const player = await api.get(path`/v1/players/${name}`);
  const query = { player: player.name, status: "finished" };
  const [history, ...recent] = await Promise.all([
    openList(api, "/v1/matches", { ...query, limit: 20 }),
    ...GAMES.map(({ id }) => api.get("/v1/matches", { ...query, game: id, limit: 200 })),
  ]);
  return {
    title: () => player.name,
    view: () => [
      h(".intro", h("h1", h("bdi", player.name), player.bot && botMark())),
      h(
        ".columns",
        GAMES.map((game, index) => standing(player, game, recent[index].items)),
      ),
      h(
        "section.stack",
        h("h2", t("player.history")),
        history.items.length
          ? h(
              "ul.entries",
              history.items.map((match) => entry(player, match)),
            )
          : h("p.empty", t("player.no_matches")),
        history.more(),
      ),
    ],
  };
}

function standing(player, game, matches) {
  const { rating, games, provisional } = player.ratings[game.id];
  const points = ratingPoints(player, matches);
  return h(
    "section.panel",
    h(".row.spread", h("h2", t(`${game.id}.name`)), h("p.big", Math.round(rating))),
    h(
      "p.note",
      t("player.rated_matches", { count: games }),
      provisional && ` · ${t("player.provisional")}`,
    ),
    points.length > 0 && ratingChart(points),
  );
}

/** The rating before the oldest of these matches, and after each. */
function ratingPoints(player, matches) {
  const changes = matches
    .map((match) => ({ ...match.players[seatOf(player, match)], time: match.finished_at }))
    .filter((side) => side.rating_change != null)
    .reverse();
  const after = changes.map(({ rating, rating_change: by, time }) => ({
    rating: rating + by,
    time,
  }));
  return [...changes.slice(0, 1), ...after];
}

function seatOf(player, match) {
  return match.players.findIndex(({ id }) => id === player.id);
}

function entry(player, match) {
  const seat = seatOf(player, match);
  const { winners } = match.result;
  const decided = winners.includes(seat) ? "won" : "lost";
  const outcome = winners.length ? decided : "drawn";
  return h(
    "li",
    h(
      "a.entry",
      { href: path`#/replays/${match.id}` },
      h(
        "span.main",
        h(`span.outcome.${outcome}`, t(`outcome.${outcome}`)),
        h("span.note", t("versus")),
        playerName(match.players[1 - seat]),
        ratingChange(match.players[seat]),
      ),
      h("span.note", [t(`${match.game}.name`), termsOf(match), day(match.finished_at)].join(" · ")),
    ),
  );
}
