// Sets a balance search up: the designer's goals, and what must stay as it is.

import { asPlayer } from "../account/name-field.js";
import { rulesetTitle } from "../boards/names.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { Saved } from "../core/saved.js";
import { button, menu, tick } from "../ui/controls.js";
import { goalText, isInPercent, takesValue, WAYS } from "./balance-goals.js";
import { toggled } from "./bench.js";
import { metricName } from "./wording.js";

const MOST_GOALS = 8;
const QUICK_GAMES = 40_000;
const GROUPS = ["cards", "options", "variants"];

/** @type {BalanceChoices} */
const CLEAN = { goals: [], locks: [], maxChanges: 4, games: null };

/** @type {{ value: BalanceChoices, update: (changes: Partial<BalanceChoices>) => void }} */
const choices = new Saved("balance", CLEAN);

// The locks name the designer's cards.
addEventListener("signout", () => choices.update(CLEAN));

/**
 * @param {Api} api
 * @param {Game} game
 * @param {Version} version
 */
export function balanceStep(api, game, version) {
  const { maxChanges, games } = choices.value;
  const goals = goalsFor(game);
  const texts = goals.map((goal) => goalText(game, goal));
  const lockable = lockables(game, version.cards);
  const locks = choices.value.locks.filter((name) => lockable.some((group) => group.has(name)));

  async function start() {
    const { id } = await api.create("/v1/simulations", {
      kind: "balance",
      game: game.id,
      ruleset: version.ruleset,
      warnings: [version.warnings],
      goals: texts,
      locks,
      max_changes: maxChanges,
      ...(games && { games }),
    });
    go(path`#/balances/${id}`);
  }

  function addGoal() {
    const metric =
      metricsOf(game).find((name) => !goals.some((goal) => goal.metric === name)) ?? "";
    choices.update({ goals: [...goals, { metric, way: "above.keeps", value: "" }] });
  }

  const lock = (/** @type {[string, string]} */ [name, label]) =>
    tick(h("bdi", label), locks.includes(name), (/** @type {boolean} */ on) =>
      choices.update({ locks: toggled(locks, name, on) }),
    );

  return [
    h("p", t("balance.about", { name: rulesetTitle(game, version.name) })),
    goals.map((_, place) => goalRow(game, place)),
    goals.length < MOST_GOALS && h(".row", button(t("balance.add_goal"), addGoal)),
    h(
      "details",
      h("summary", t("balance.locks", { count: locks.length })),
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
    !account.name && h("p.note", t("lab.name_above")),
    h(
      ".row",
      button(t("balance.run"), () => asPlayer(api, start), {
        kind: "primary",
        off: texts.includes(null),
      }),
    ),
  ];
}

/**
 * Those of the saved goals that this game measures, or else the usual ones.
 * @param {Game} game
 */
function goalsFor(game) {
  const goals = choices.value.goals.filter(({ metric }) => metricsOf(game).includes(metric));
  return goals.length ? goals : (game.lab?.goals ?? []);
}

/** @param {Game} game */
function metricsOf(game) {
  return Object.keys(game.lab?.metrics ?? {});
}

/**
 * @param {Game} game
 * @param {number} place
 */
function goalRow(game, place) {
  const goals = goalsFor(game);
  const goal = goals[place];
  const change = (/** @type {Partial<GoalChoice>} */ part) =>
    choices.update({ goals: goals.with(place, { ...goal, ...part }) });
  const wayWords = (/** @type {string} */ way) =>
    t(`${game.id}.goal.${way}`, { metric: "", value: "…" }).trim();
  const isFaulty = goalText(game, goal) === null;
  return h(
    "fieldset.goal",
    h("legend", t("balance.goal", { number: place + 1 })),
    h(
      ".row",
      menu(
        t("balance.metric"),
        metricsOf(game).map((metric) => [metric, metricName(game, metric)]),
        goal.metric,
        (/** @type {string} */ metric) => change({ metric }),
      ),
      menu(
        t("balance.way"),
        [...WAYS.keys()].map((way) => [way, wayWords(way)]),
        goal.way,
        (/** @type {string} */ way) => change({ way }),
      ),
      takesValue(goal) &&
        h(
          "label.field.amount",
          h("span", t(isInPercent(game, goal) ? "balance.percent" : "balance.value")),
          h("input", {
            type: "text",
            inputmode: "decimal",
            value: goal.value,
            "aria-invalid": isFaulty,
            oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
              change({ value: target.value }),
          }),
        ),
      goals.length > 1 &&
        button(t("balance.remove"), () => choices.update({ goals: goals.toSpliced(place, 1) })),
    ),
    isFaulty &&
      h("p.fault", t(isInPercent(game, goal) ? "balance.bad_percent" : "balance.bad_value")),
    h("p.note", t(`${game.id}.metric.${goal.metric}.about`)),
  );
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
