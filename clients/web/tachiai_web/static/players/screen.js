// A player's ratings and past matches.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { gameName, RANKED_GAMES } from "../boards/registry.js";
import { challengePanel } from "../challenges/by-name.js";
import { openList } from "../ui/pages.js";
import { botMark, playerLink } from "../ui/players.js";
import { ratingChart } from "./rating-chart.js";
import { ratingHistory } from "./rating-history.js";
import { pastMatch } from "./past-match.js";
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
      h(".intro", h("h1", h("bdi", player.name), player.bot && botMark()), owner(player)),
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
              history.items.map((match) => pastMatch(player, match)),
            )
          : h("p.empty", t("player.no_matches")),
        history.more(),
      ),
    ],
  };
}

function owner({ name, owner }) {
  if (!owner) return null;
  const isMine = owner.name !== null && owner.name === account.name;
  return h(
    "p.row.owner",
    h("span", t("player.owner"), " ", playerLink(owner)),
    isMine && h("a", { href: path`#/bots/${name}` }, t("player.manage")),
  );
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
