// The game and the clock that this visitor chose last, for any screen that starts something.

import { GAMES, gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { preferences } from "../core/saved.js";
import { choice } from "../ui/controls.js";

const CLOCKS = ["rapid", "blitz"];

/**
 * @param {Game[]} games Those on offer.
 * @returns {{ game: string, clock: string }}
 */
export function chosenTerms(games = GAMES) {
  const { game, clock } = preferences.value;
  return { game: (games.find(({ id }) => id === game) ?? games[0]).id, clock };
}

/** @param {Game[]} games */
export function gameChoice(games = GAMES) {
  const options = games.map(({ id }) => [id, gameName(id)]);
  const choose = (/** @type {string} */ game) => preferences.update({ game });
  return choice(t("lobby.game"), "game", options, chosenTerms(games).game, choose);
}

export function clockChoice() {
  const clocks = CLOCKS.map((name) => [
    name,
    [t(`clock.${name}`), " ", h("span.note", t(`clock.${name}.length`))],
  ]);
  const choose = (/** @type {string} */ clock) => preferences.update({ clock });
  return choice(t("clock"), "clock", clocks, chosenTerms().clock, choose);
}
