// A playtest's main figures: the bots' under each ruleset, and beside them the people's.

import { h } from "../core/dom.js";
import { number, t } from "../core/language.js";
import { table } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { botName, figureText, metricName } from "./wording.js";

const MINUTES = "minutes_per_game";

/**
 * @param {Game} game
 * @param {PlaytestReport} report
 * @param {Map<string, string>} titles Of the rulesets, in order.
 */
export function figures(game, { results, pace }, titles) {
  const measured = Object.keys(results[0].metrics);
  // An old report lacks the newer metrics.
  const usual = game.lab?.headline?.filter((name) => measured.includes(name)) ?? measured;
  const others = usual.filter((name) => name !== "decisions_per_game" && name !== MINUTES);
  const shown = pace ? [MINUTES, ...others] : usual;
  const label = (/** @type {string} */ name) =>
    name === MINUTES ? t("playtest.minutes") : metricName(game, name);
  const groups = [...titles].map(([name, title]) => {
    const own = results.filter(({ ruleset }) => ruleset === name);
    const hasPeople = own.some(({ bot }) => bot === null);
    const cell = (/** @type {PlaytestResult} */ { metrics }, /** @type {string} */ metric) => {
      const format = (/** @type {number} */ value) => figureText(game, metric, value);
      return [figure(metrics[metric], format), hasPeople && range(metrics[metric], format)];
    };
    return { title, own, cell };
  });
  const rows = groups.flatMap(({ title, own, cell }) =>
    own.map((result) => [
      [h("bdi", title), " ", h("span.note", playedBy(result).join(", "))],
      ...shown.map((metric) => cell(result, metric)),
    ]),
  );
  // A phone has room for the players side by side only if each ruleset has a table of its own.
  const narrow = groups.map(({ title, own, cell }) => {
    const players = own.map(playedBy).map(([who, games]) => [who, " ", h("span.note", games)]);
    const lines = shown.map((metric) => [label(metric), ...own.map((it) => cell(it, metric))]);
    return [h("h3", h("bdi", title)), table(title, [t("goals.metric"), ...players], lines)];
  });
  const headings = [t("lab.ruleset"), ...shown.map(label)];
  return [
    h("h2", t("playtest.figures")),
    h(".wide-figures", table(t("playtest.figures"), headings, rows, "figures.findings")),
    h(".stack.narrow-figures", narrow),
    titles.size > 1 && h("p.note", t("playtest.marks")),
    results.some(({ bot }) => bot === null) && h("p.note", t("playtest.ranges")),
    Boolean(pace) && h("p.note", t("playtest.pace")),
  ];
}

/** @param {PlaytestResult} result */
function playedBy({ bot, players, games, matches: count = games }) {
  const who = bot ? t("playtest.by.bot", { bot: botName(bot) }) : t(`playtest.by.${players}`);
  return [who, t("playtest.games", { count, games: number(count, {}) })];
}

/**
 * A change is marked only where its interval leaves out zero, and the report calls it clear.
 *
 * @param {Estimate | null | undefined} found
 * @param {(value: number) => string} format
 */
function figure(found, format) {
  if (found?.value == null) return "–";
  const { value, change_interval: interval, direction } = found;
  const isClear = interval && direction !== "unclear";
  const way = isClear && ((interval[0] > 0 && "up") || (interval[1] < 0 && "down"));
  const text = format(value);
  return way ? h("b.moved", icon(way), text, h("span.unseen", ` ${t(`playtest.${way}`)}`)) : text;
}

/**
 * @param {Estimate | null | undefined} found
 * @param {(value: number) => string} format
 */
function range(found, format) {
  if (!found?.interval) return null;
  const [low, high] = found.interval.map(format);
  return [" ", h("span.note", t("playtest.range", { low, high }))];
}
