// One playtest: its progress, then its verdict and findings, and its rulesets to play.

import { asPlayer } from "../account/name-field.js";
import { gameOf } from "../boards/registry.js";
import { language } from "../core/language.js";
import { path } from "../core/request.js";
import { answerView } from "./answers.js";
import { findings } from "./findings.js";
import { OnDemand } from "./on-demand.js";
import { runScreen } from "./run-screen.js";
import { startPlaytest } from "./starting.js";

/**
 * @param {Api} api
 * @param {string} id
 */
export function playtestScreen(api, id) {
  /** @type {OnDemand<{ items: Answer[] }>} */
  const worded = new OnDemand();

  /** @param {Run} run */
  function answers(run) {
    const lang = language;
    const found = worded.get([lang], () => api.get(path`/v1/simulations/${id}/answers`, { lang }));
    const more = (/** @type {Answer} */ answer) => asPlayer(api, () => playMore(api, run, answer));
    return found?.items.map((answer) => answerView(answer, more)) ?? [];
  }

  return runScreen(api, id, "playtest", {
    verdict: (_, run) => answers(run)[0],
    findings: (game, run) => findings(game, run, answers(run).slice(1)),
    rulesets: contendersOf,
    underTest: (run) => run.under_test,
  });
}

/**
 * @param {Run} run
 * @returns {Contender[]}
 */
function contendersOf({ ruleset_names: names, rulesets, report }) {
  const { warnings = [] } = /** @type {PlaytestReport} */ (report);
  return rulesets.map((ruleset, at) => ({
    name: names[at],
    ruleset: typeof ruleset === "string" ? ruleset : { ...ruleset, name: names[at] },
    warnings: warnings
      .filter((warning) => warning.ruleset === names[at])
      .map(({ ruleset: _, ...texts }) => texts),
  }));
}

/**
 * Plays the answer's pair of rulesets again, on the same deals and more.
 *
 * @param {Api} api
 * @param {Run} run
 * @param {Answer} answer
 */
function playMore(api, run, { topic, ruleset, more_games: games }) {
  const [first, ...others] = contendersOf(run);
  const pair = [first, others.find(({ name }) => name === ruleset) ?? others[0]];
  const { seed, bots, under_test: subject } = run;
  const goals = /** @type {PlaytestReport} */ (run.report).goals?.map(({ text }) => text);
  const isAboutFirst = topic === "verdict" && subject === first.name;
  const terms = { seed, bots, goals, games, under_test: isAboutFirst ? 0 : 1 };
  return startPlaytest(api, gameOf(run.game), pair, terms);
}
