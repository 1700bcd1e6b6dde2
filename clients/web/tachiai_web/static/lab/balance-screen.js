// One balance search: its progress, then the rulesets that it found, to keep and to play.

import { balanceFindings, balanceVerdict } from "./balance-findings.js";
import { runScreen } from "./run-screen.js";

/**
 * @param {Api} api
 * @param {string} id
 */
export function balanceScreen(api, id) {
  return runScreen(api, id, "balance", {
    verdict: (game, run) => balanceVerdict(game, run.report),
    findings: (game, run) => balanceFindings(api, game, run),
    rulesets: (run) => [
      { name: run.ruleset_names[0], ruleset: run.rulesets[0] },
      .../** @type {BalanceReport} */ (run.report).candidates
        .filter(({ changes_by_language: told }) => told.en.length)
        .map(({ ruleset }) => ({ name: ruleset.name, ruleset })),
    ],
    underTest: (run) =>
      /** @type {BalanceReport} */ (run.report).candidates.find((each) => each.meets_goals)?.ruleset
        .name,
  });
}
