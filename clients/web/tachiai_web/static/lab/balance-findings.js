// What a balance search found: each ruleset in words, with its figures and its sheet.

import { asPlayer } from "../account/name-field.js";
import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { language, number, t } from "../core/language.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { figure, goalInWords } from "./balance-goals.js";
import { saveRuleset } from "./files.js";
import { keepRuleset } from "./shelf.js";
import { bullets, warningBox } from "./wording.js";

/**
 * @param {Api} api
 * @param {Game} game
 * @param {BalanceReport} report
 */
export function balanceFindings(api, game, report) {
  const name = rulesetTitle(game, report.ruleset);
  const [first, second] = report.bots;
  const counts = { rulesets: number(report.rulesets_tried, {}), games: number(report.games, {}) };
  return [
    warningBox(name, report.warnings),
    h("p.callout", h("b", headline(report, name))),
    h("p.note", t("balance.tried", { ...counts, first, second })),
    report.candidates.map((candidate, place) =>
      h(
        "article.candidate",
        h(
          "h3",
          t(candidate.meets_goals ? "balance.meets" : "balance.misses", { number: place + 1 }),
        ),
        bullets(changesOf(candidate)),
        h(
          "dl.verdicts",
          report.goals.map((_, index) => goalLine(game, report, candidate, index)),
        ),
        candidate.changes_by_language[language].length > 0 && files(api, game, candidate.ruleset),
      ),
    ),
  ];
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
    figure(game, metric, metrics[metric]?.value),
  );
  const second = candidate.second_bot_metrics[metric];
  return h(
    `div.${verdict}`,
    h("dt", t(`balance.verdict.${verdict}`, { goal: goalInWords(game, goals[place]) })),
    h(
      "dd",
      `${before} → ${after}`,
      second &&
        t("balance.second_bot", { bot: bots[1], figure: figure(game, metric, second.value) }),
    ),
  );
}

/**
 * @param {Api} api
 * @param {Game} game
 * @param {WholeRuleset} ruleset
 */
function files(api, game, ruleset) {
  async function keep() {
    await keepRuleset(api, ruleset);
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
