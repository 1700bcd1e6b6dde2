// What a balance search found: each ruleset in words, with its figures and its sheet.

import { asPlayer } from "../account/name-field.js";
import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { language, number, t } from "../core/language.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { saveRuleset } from "./files.js";
import { goalInWords } from "./goal-texts.js";
import { keepRuleset } from "./shelf.js";
import { botName, bullets, figureText, foldedWarnings } from "./wording.js";

/**
 * @param {Game} game
 * @param {BalanceReport} report
 */
export function balanceVerdict(game, report) {
  const name = rulesetTitle(game, report.ruleset);
  return h(
    "section.answer.verdict",
    { "data-tone": report.meets_goals ? "good" : "split" },
    h(
      "h2",
      h("span.question", t("balance.run.subject", { name })),
      " ",
      h("span.headline", headline(report, name)),
    ),
  );
}

/**
 * @param {Api} api
 * @param {Game} game
 * @param {Run} run
 */
export function balanceFindings(api, game, run) {
  const report = /** @type {BalanceReport} */ (run.report);
  const [first, second] = report.bots.map(botName);
  const counts = { rulesets: number(report.rulesets_tried, {}), games: number(report.games, {}) };
  return [
    foldedWarnings(
      game,
      report.warnings.map((each) => ({ ...each, ruleset: report.ruleset })),
    ),
    report.candidates.map((candidate, place) =>
      h(
        "article.candidate",
        h(
          "h3",
          t(candidate.meets_goals ? "balance.meets" : "balance.misses", { number: place + 1 }),
        ),
        h("ul.bullets", changesOf(candidate).map(change)),
        h(
          "dl.verdicts",
          report.goals.map((_, index) => goalLine(game, report, candidate, index)),
        ),
        candidate.changes_by_language[language].length > 0 &&
          files(api, game, run, candidate.ruleset),
      ),
    ),
    h("p.note", t("balance.tried", { ...counts, first, second })),
  ];
}

/** @param {string} text The change, and then a line for each card that it alters. */
function change(text) {
  const [first, ...cards] = text.split("\n– ");
  return h("li", first, cards.length > 0 && h(".note", bullets(cards)));
}

/** @param {Candidate} candidate */
function changesOf({ changes_by_language: told }) {
  return told[language].length ? told[language] : [t("lab.unchanged")];
}

/**
 * @param {BalanceReport} report
 * @param {string} name
 */
function headline({ meets_goals: isMet, candidates, stopped, max_changes: most }, name) {
  if (!isMet) return stopped ? t("balance.unfinished") : t("balance.nothing", { most });
  const count = candidates[0].changes_by_language[language].length;
  return count ? t("balance.found", { count, name }) : t("balance.already", { name });
}

/**
 * @param {Game} game
 * @param {BalanceReport} report
 * @param {Candidate} candidate
 * @param {number} place
 */
function goalLine(game, { goals, baseline, bots }, candidate, place) {
  const { metric } = goals[place];
  const isMissed = candidate.second_bot_verdicts?.[place] === "missed";
  const verdict = isMissed ? "missed" : (candidate.verdicts?.[place] ?? "unclear");
  const [before, after] = [baseline, candidate].map(({ metrics }) =>
    figureText(game, metric, metrics[metric]?.value, 1),
  );
  const second = candidate.second_bot_metrics[metric];
  return h(
    `div.${verdict}`,
    h("dt", t(`balance.verdict.${verdict}`, { goal: goalInWords(game, goals[place].text) })),
    h(
      "dd",
      `${before} → ${after}`,
      second &&
        t("balance.second_bot", {
          bot: botName(bots[1]),
          figure: figureText(game, metric, second.value, 1),
        }),
    ),
  );
}

/**
 * @param {Api} api
 * @param {Game} game
 * @param {Run} run
 * @param {WholeRuleset} ruleset
 */
function files(api, game, { parent, rulesets: [searched] }, ruleset) {
  async function keep() {
    const builtIn = typeof searched === "string" ? searched : null;
    await keepRuleset(api, ruleset, { origin: "fix", parent: parent ?? builtIn });
    go("#/lab");
  }
  return h(
    ".row",
    button([icon("download"), t("lab.download.xlsx")], () =>
      saveRuleset(api, game, ruleset, "xlsx"),
    ),
    button(t("balance.keep"), () => asPlayer(api, keep)),
  );
}
