// What a live match and a replay have in common: players on top, the board, and the log beside it.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { termsOf } from "../ui/terms.js";

export function matchLayout(game, match, { scoreboard, banner, board, tools, log }) {
  return h(
    ".match",
    { "data-game": game.id, "data-version": match.version },
    h(".heading", h("h1", t(`${game.id}.name`)), h("p.note", termsOf(match))),
    h(".play", scoreboard, banner, board),
    h(".beside", h(".row.tools", tools), log),
  );
}
