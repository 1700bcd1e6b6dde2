// What follows a playtest's verdict: its warnings, the other answers, what changed, and the main
// figures. The report's own page has all the rest.

import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { language, number, t } from "../core/language.js";
import { figures } from "./figures.js";
import { bullets, folded, foldedWarnings, rulesetTitles } from "./wording.js";

/**
 * @param {Game} game
 * @param {Run} run
 * @param {Drawn} answers
 */
export function findings(game, { report, ruleset_names: names, under_test: subject }, answers) {
  const { warnings = [], changes = [], stopped } = /** @type {PlaytestReport} */ (report);
  const titles = new Map(rulesetTitles(game, names).map((title, at) => [names[at], title]));
  const changed = changes.map((change) =>
    folded(
      h("bdi", titles.get(change.ruleset)),
      change[language].length ? bullets(change[language]) : h("p", t("lab.no_differences")),
      change.ruleset === subject && change[language].length <= 5,
    ),
  );
  return [
    foldedWarnings(game, warnings),
    stopped && h("p.callout", t("playtest.stopped", { games: number(stopped.games_asked, {}) })),
    answers,
    changed.length > 0 && [
      h("h2", t("playtest.changes", { name: rulesetTitle(game, names[0]) })),
      h(".changes", changed),
    ],
    figures(game, report, titles),
  ];
}
