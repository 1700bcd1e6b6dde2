// The best players of each game.

import { h } from "../core/dom.js";
import { number, t } from "../core/language.js";
import { path } from "../core/request.js";
import { gameName, RANKED_GAMES } from "../boards/registry.js";
import { table } from "../ui/controls.js";
import { openList } from "../ui/pages.js";
import { playerLink } from "../ui/players.js";

export async function leaderboardsScreen(api) {
  const lists = await Promise.all(
    RANKED_GAMES.map(({ id }) => openList(api, path`/v1/leaderboards/${id}`)),
  );
  return {
    title: () => t("nav.leaderboards"),
    view: () => [
      h(".intro", h("h1", t("nav.leaderboards")), h("p", t("leaderboards.lead"))),
      h(
        ".columns",
        RANKED_GAMES.map((game, index) => leaderboard(gameName(game.id), lists[index])),
      ),
    ],
  };
}

function leaderboard(name, { items, more }) {
  const headings = [t("leaderboards.player"), t("rating"), t("leaderboards.matches")];
  const rows = items.map((player) => [
    h(".leader", h("span.rank", player.rank), playerLink(player)),
    h("b", Math.round(player.rating)),
    number(player.games),
  ]);
  return h(
    "section.panel",
    h("h2", name),
    rows.length
      ? table(name, headings, rows, "figures.leaders")
      : h("p.empty", t("leaderboards.none")),
    more(),
  );
}
