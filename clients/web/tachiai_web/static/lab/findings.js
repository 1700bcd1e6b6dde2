// A playtest at a glance: its warnings, the cards to look at, what changed, and the main figures
// ruleset by ruleset. The report's own page has all the rest.

import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { language, number, t, tOr } from "../core/language.js";
import { table } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { bullets, isShare, metricName, rulesetTitles, warningBox } from "./wording.js";

const SHARE = { style: "percent", maximumFractionDigits: 0 };
const AMOUNT = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
const WORRYING = ["too_strong", "harmful", "does_nothing"];

/**
 * @param {Game} game
 * @param {PlaytestReport} report
 * @param {string} subject The name of the ruleset under test.
 */
export function findings(game, { results, warnings = [], changes = [], stopped }, subject) {
  const names = distinct(results.map(({ ruleset }) => ruleset));
  const titles = rulesetTitles(game, names);
  const title = (/** @type {string} */ name) => titles[names.indexOf(name)];
  const warned = (/** @type {string} */ name) =>
    warningBox(
      rulesetTitle(game, name),
      warnings.filter(({ ruleset }) => ruleset === name),
    );
  const changed = changes.map((change) =>
    h(
      "details",
      { open: change.ruleset === subject || !change.ruleset.includes("+") },
      h("summary", h("bdi", title(change.ruleset))),
      change[language].length ? bullets(change[language]) : h("p", t("lab.no_differences")),
    ),
  );
  const figures = (/** @type {string} */ bot) => {
    const rows = results.filter((result) => result.bot === bot);
    return figuresOf(game, rows, title);
  };
  const [name, baseline] = [subject, names[0]].map((each) => rulesetTitle(game, each));
  const about = subject === names[0] ? "playtest.about" : "playtest.about.compared";
  const tested = results.filter(({ ruleset }) => ruleset === subject);
  return [
    h("p.subject", h("b", t(about, { name, baseline }))),
    names.map(warned),
    stopped && h("p.callout", t("playtest.stopped", { games: number(stopped.games_asked, {}) })),
    worries(game, tested, name),
    changed.length > 0 && [
      h("h3", t("playtest.changes", { name: baseline })),
      h(".changes", changed),
    ],
    distinct(results.map(({ bot }) => bot)).map(figures),
    h("p.note", t("playtest.marks")),
  ];
}

/**
 * Names the cards that are too strong for any bot, and those that every bot finds useless.
 *
 * @param {Game} game
 * @param {PlaytestReport["results"]} results Of one ruleset.
 * @param {string} name
 */
function worries(game, results, name) {
  return WORRYING.map((verdict) => {
    const found = (results[0].cards ?? []).filter((_, place) => {
      const agreeing = results.filter(({ cards }) => cards[place].verdict === verdict);
      return agreeing.length >= (verdict === "too_strong" ? 1 : results.length);
    });
    const cards = found
      .map((card) => tOr(card.name, `${game.id}.card.${card.name}`, {}))
      .join(", ");
    const kind = verdict === "too_strong" ? "p.worry.callout" : "p.worry";
    return found.length > 0 && h(kind, t(`playtest.cards.${verdict}`, { name, cards }));
  });
}

/** @param {string[]} items */
function distinct(items) {
  return [...new Set(items)];
}

/**
 * @param {Game} game
 * @param {PlaytestReport["results"]} results Of one bot.
 * @param {(name: string) => string} title
 */
function figuresOf(game, results, title) {
  const measured = Object.keys(results[0].metrics);
  // An old report lacks the newer metrics.
  const shown = game.lab?.headline?.filter((name) => measured.includes(name)) ?? measured;
  const label = (/** @type {string} */ name) => metricName(game, name);
  const rows = results.map(({ ruleset, metrics }) => [
    h("bdi", title(ruleset)),
    // On a phone each row becomes a list, and its cells carry their own labels.
    ...shown.map((name) => [
      h("span.narrow", { "aria-hidden": true }, label(name)),
      figure(metrics[name], isShare(game, name) ? SHARE : AMOUNT),
    ]),
  ]);
  const [{ bot, games }] = results;
  const caption = t("playtest.played_by", { bot, games: number(games, {}) });
  const headings = [t("lab.ruleset"), ...shown.map(label)];
  return [h("h3", caption), table(caption, headings, rows, "figures.findings")];
}

/**
 * A change is marked only where its interval leaves out zero, and the report calls it clear.
 *
 * @param {Estimate} estimate
 * @param {object} format
 */
function figure({ value, change_interval: interval, direction }, format) {
  if (value === null) return "–";
  const isClear = interval && direction !== "unclear";
  const way = isClear && ((interval[0] > 0 && "up") || (interval[1] < 0 && "down"));
  const text = number(value, format);
  return way ? h("b.moved", icon(way), text, h("span.unseen", ` ${t(`playtest.${way}`)}`)) : text;
}
