// How the lab's screens name rulesets, and list what they have to say of them.

import { rulesetTitle } from "../boards/names.js";
import { readable } from "../boards/plain-text.js";
import { h } from "../core/dom.js";
import { language, number, signed, t, tOr } from "../core/language.js";

const AMOUNT = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/**
 * Where all are variants of the first, each reads as its proposals alone.
 *
 * @param {{ id: string }} game
 * @param {string[]} names
 */
export function rulesetTitles(game, [first, ...others]) {
  if (others.length && others.every((name) => name.startsWith(`${first}+`))) {
    const proposals = others.map((name) => rulesetTitle(game, name.slice(first.length + 1)));
    return [t("lab.unchanged"), ...proposals];
  }
  return [first, ...others].map((name) => rulesetTitle(game, name));
}

/** @param {string[]} texts */
export function bullets(texts) {
  return h(
    "ul.bullets",
    texts.map((text) => h("li", text)),
  );
}

/**
 * @param {Drawn} summary
 * @param {Drawn} content
 */
export function folded(summary, content, open = false) {
  return h("details", { open }, h("summary", summary), h(".stack", content));
}

/**
 * @param {string} title Of the ruleset.
 * @param {Record<string, string>[]} warnings Each by language.
 */
function warningList(title, warnings) {
  return [
    h("p", h("b", t("lab.warnings", { name: title }))),
    bullets(warnings.map((warning) => warning[language])),
  ];
}

/** @type {(title: string, warnings: Record<string, string>[]) => Drawn} */
export function warningBox(title, warnings) {
  return warnings.length > 0 && h(".warnings", warningList(title, warnings));
}

/**
 * A run's warnings under their count.
 *
 * @param {Game} game
 * @param {Record<string, string>[]} warnings Each by language, and with its `ruleset`.
 */
export function foldedWarnings(game, warnings) {
  const lists = [...new Set(warnings.map(({ ruleset }) => ruleset))].map((name) =>
    warningList(
      rulesetTitle(game, name),
      warnings.filter(({ ruleset }) => ruleset === name),
    ),
  );
  const count = warnings.length;
  return count > 0 && h(".warnings.folded", folded(t("lab.warnings.folded", { count }), lists));
}

/** @param {string} bot */
export function botName(bot) {
  return tOr(bot, `bot.${bot}`, {});
}

/** @param {string} bot */
export function botAbout(bot) {
  return tOr("", `bot.${bot}.about`, {});
}

/**
 * @param {Game} game
 * @param {string} metric
 */
export function metricName({ id }, metric) {
  return tOr(readable(metric), `${id}.metric.${metric}`);
}

/**
 * Returns whether the metric is written in per cent. Where the game does not say, its name does.
 * @param {Game} game
 * @param {string} metric
 */
export function isShare({ lab }, metric) {
  const kind = lab?.metrics?.[metric];
  return kind ? kind !== "amount" : /_(rate|gap)$/.test(metric);
}

/**
 * @param {Game} game
 * @param {string} metric
 * @param {number | null | undefined} value
 * @param {number} decimals The most that a percentage or a number of points gets.
 */
export function figureText(game, metric, value, decimals = 0) {
  if (value == null) return "–";
  if (!isShare(game, metric)) return number(value, AMOUNT);
  const digits = { maximumFractionDigits: decimals };
  return game.lab?.metrics?.[metric] === "points"
    ? signed(100 * value, digits)
    : number(value, { style: "percent", ...digits });
}
