// Sets a balance search up: what must stay as it is, and how far to look.

import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { menu, tick } from "../ui/controls.js";
import { searchChoices as choices, toggled } from "./bench.js";
import { asParent } from "./shelf.js";
import { startButton, startRun } from "./starting.js";
import { folded } from "./wording.js";

const QUICK_GAMES = 40_000;
const GROUPS = ["cards", "options", "variants"];

/** @param {Workshop} workshop */
export function balanceStep(workshop) {
  const { api, game, shelf } = workshop;
  const version = shelf.current;
  const { maxChanges, games } = choices.value;
  const lockable = lockables(game, version.cards);
  const locks = choices.value.locks.filter((name) => lockable.some((group) => group.has(name)));

  function start() {
    const request = {
      kind: "balance",
      game: game.id,
      ruleset: version.ruleset,
      parent: asParent(version) ?? undefined,
      locks,
      max_changes: maxChanges,
      ...(games && { games }),
    };
    return startRun(api, request, [version]);
  }

  const lock = (/** @type {[string, string]} */ [name, label]) =>
    tick(h("bdi", label), locks.includes(name), (/** @type {boolean} */ on) =>
      choices.update({ locks: toggled(locks, name, on) }),
    );

  return [
    h("p", t("balance.about")),
    folded(
      t("balance.locks", { count: locks.length }),
      lockable.map((group) => h(".row.locks", [...group].map(lock))),
    ),
    h(
      ".row",
      menu(
        t("balance.max_changes"),
        [1, 2, 3, 4, 5, 6].map((count) => [count, count]),
        maxChanges,
        (/** @type {number} */ count) => choices.update({ maxChanges: count }),
      ),
      menu(
        t("balance.effort"),
        [
          [null, t("balance.effort.full")],
          [QUICK_GAMES, t("balance.effort.quick")],
        ],
        games,
        (/** @type {number | null} */ budget) => choices.update({ games: budget }),
      ),
    ),
    startButton(workshop, t("balance.run"), start),
  ];
}

/**
 * Groups, options and cards, each with its label.
 *
 * @param {Game} game
 * @param {WholeRuleset} ruleset
 */
function lockables(game, ruleset) {
  const { options = [], cardNames } = game.lab ?? {};
  const cards = cardNames?.(ruleset) ?? [];
  return [
    new Map(GROUPS.map((group) => [group, t(`balance.lock.${group}`)])),
    new Map(options.map((option) => [option, t(`${game.id}.option.${option}`)])),
    new Map(cards.map((name) => [name, tOr(name, `${game.id}.card.${name}`, {})])),
  ];
}
