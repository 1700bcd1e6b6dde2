// A player's ratings and past matches.

import { h } from "../core/dom.js";
import { day, t } from "../core/language.js";
import { path } from "../core/request.js";
import { gameName, RANKED_GAMES } from "../boards/registry.js";
import { bySide } from "../match/sides.js";
import { challengePanel } from "../challenges/by-name.js";
import { openList } from "../ui/pages.js";
import { botMark, namesIn, playerName, ratingChange, together } from "../ui/players.js";
import { ratingChart } from "./rating-chart.js";
import { ratingHistory } from "./rating-history.js";
import { termsOf } from "../ui/terms.js";
import { versionsPanel } from "./bot-versions.js";

export async function playerScreen(api, name = "") {
  const player = await api.get(path`/v1/players/${name}`);
  const query = { player: player.name, status: "finished" };
  const [history, ...charts] = await Promise.all([
    openList(api, "/v1/matches", { ...query, limit: 20 }),
    ...RANKED_GAMES.map(({ id }) => ratingHistory(api, player, id)),
  ]);
  return {
    title: () => player.name,
    view: () => [
      h(".intro", h("h1", h("bdi", player.name), player.bot && botMark())),
      h(
        ".columns",
        RANKED_GAMES.map((game, index) => standing(player, game, charts[index])),
      ),
      h(".columns", challengePanel(api, player), versionsPanel(player)),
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

function standing(player, game, points) {
  // A house bot has no rating in a game that gives it none.
  if (!player.ratings[game.id]) return null;
  const { rating, games, provisional } = player.ratings[game.id];
  return h(
    "section.panel",
    h(".row.spread", h("h2", gameName(game.id)), h("p.big", Math.round(rating))),
    h(
      "p.note",
      t("player.rated_matches", { count: games }),
      provisional && ` · ${t("player.provisional")}`,
    ),
    points.length > 0 && ratingChart(points),
  );
}

function seatOf(player, match) {
  return match.players.findIndex(({ id }) => id === player.id);
}

function entry(player, match) {
  const seat = seatOf(player, match);
  const names = namesIn(match);
  const named = match.players.map((each, at) => playerName(each, names[at]));
  const [[, ...partners], ...others] = bySide(match.game, seat, named);
  const { winners } = match.result;
  const decided = winners.includes(seat) ? "won" : "lost";
  const outcome = match.from ? "uncounted" : winners.length ? decided : "drawn";
  return h(
    "li",
    h(
      "a.entry",
      { href: path`#/replays/${match.id}` },
      h(
        "span.main",
        h(`span.outcome.${outcome}`, t(`outcome.${outcome}`)),
        partners.length > 0 && [h("span.note", t("with")), together(partners)],
        h("span.note", t("versus")),
        together(others.flat()),
        ratingChange(match.players[seat]),
      ),
      h("span.note", [gameName(match.game), termsOf(match), day(match.finished_at)].join(" · ")),
    ),
  );
}
