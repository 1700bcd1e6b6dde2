// One playtest: its progress, then its findings, and its rulesets to play.

import { findings } from "./findings.js";
import { runScreen } from "./run-screen.js";

/**
 * @param {Api} api
 * @param {string} id
 */
export function playtestScreen(api, id) {
  return runScreen(api, id, "playtest", {
    findings: (game, run) => findings(game, run.report, run.under_test),
    rulesets: (run) => run.ruleset_names.map((name, at) => ({ name, ruleset: run.rulesets[at] })),
    underTest: (run) => run.under_test,
  });
}
