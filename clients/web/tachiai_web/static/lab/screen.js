// The lab: a designer's versions and proposals, to compare, to playtest and to play.

import { rulesetTitle } from "../boards/names.js";
import { GAMES, gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { reopen } from "../core/router.js";
import { choice, menu } from "../ui/controls.js";
import { openList } from "../ui/pages.js";
import { balanceStep } from "./balance.js";
import { bench } from "./bench.js";
import { differencesStep } from "./differences.js";
import { Goals } from "./goals.js";
import { nightlyReports, pastPlaytests } from "./past-runs.js";
import { proposalsStep, withProposals } from "./proposals.js";
import { realMatchesStep } from "./real-matches.js";
import { sheetStep } from "./sheet.js";
import { Shelf } from "./shelf.js";
import { trialStep } from "./trial.js";
import { tryOut } from "./try-out.js";
import { versionsStep } from "./versions.js";

const SIMULATIONS = "/v1/simulations";

/** @param {Api} api */
export async function labScreen(api) {
  const game = labGame();
  // These take the same rulesets, so the first one's routes keep and compare them for all.
  const family = GAMES.filter(({ base }) => base === game.base);
  const tried = () => family.find(({ id }) => id === bench.value.game) ?? game;
  const shelf = new Shelf(api, game);
  const goals = family.map((each) => new Goals(api, each));
  const [{ items: bots }, nightly, mine] = await Promise.all([
    api.get("/v1/bots", {}),
    openList(api, SIMULATIONS, { kind: "nightly", limit: 7 }),
    account.name && openList(api, SIMULATIONS, { mine: true, limit: 7 }),
    shelf.refresh(),
    ...goals.map((each) => each.load()),
  ]);
  // A bench that has never been opened here may have been saved with greedy, a default then, which
  // leaves some cards unplayed.
  if (bench.value.current === null) {
    const isUntouched = bench.value.bots.join() === "steady,greedy";
    bench.update({ current: "", ...(isUntouched && { bots: ["steady"] }) });
  }
  const { variants } = game;
  const hasSheets = game.parts.includes("sheets");
  const sheet = sheetStep(api, game, shelf);
  const versions = versionsStep(api, game, shelf);
  const differences = differencesStep(api, game, shelf);
  const realMatches = realMatchesStep(api);
  const play = tryOut(api, bots);
  const players = () =>
    choice(
      t("lab.players"),
      "players",
      family.map(({ id, seats }) => [id, t("lab.players.count", { count: seats })]),
      tried().id,
      (/** @type {string} */ id) => bench.update({ game: id }),
    );

  function steps() {
    const workshop = { api, game: tried(), shelf, goals: goals[family.indexOf(tried())] };
    const { current } = shelf;
    const name = rulesetTitle(game, current.name);
    return [
      hasSheets && step(t("lab.cards"), null, [sheet(), versions()]),
      hasSheets && shelf.entries.length > 1 && step(t("lab.differences"), name, differences()),
      step(t("goals.title"), null, workshop.goals.view()),
      variants.length > 0 && step(t("lab.proposals"), name, proposalsStep(game, variants, current)),
      step(t("lab.playtest"), name, trialStep(workshop, variants, bots)),
      step(t("real.title"), name, realMatches(workshop)),
      tried().parts.includes("balance") && step(t("balance.title"), name, balanceStep(workshop)),
      step(t("lab.play"), name, play(tried(), withProposals(current, variants, "both"))),
    ];
  }

  return {
    title: () => t("nav.lab"),
    view: () => [
      h(
        ".intro",
        h("h1", t("lab.title", { game: gameName(game.id) })),
        h("p", t(hasSheets ? "lab.lead" : "lab.lead.playtest")),
      ),
      h(".row.settings", gameMenu(game), family.length > 1 && players()),
      h(
        ".lab",
        h("ol.steps", steps()),
        h(".stack", mine?.items.length > 0 && pastPlaytests(game, mine), nightlyReports(nightly)),
      ),
    ],
  };
}

/** The first of each group of games that share their rulesets. */
function bases() {
  return GAMES.filter((game) => GAMES.find(({ base }) => base === game.base) === game);
}

/** The game that was chosen last, or else the first whose cards can be changed. */
function labGame() {
  const chosen = GAMES.find(({ id }) => id === bench.value.game);
  const usual = GAMES.find(({ parts }) => parts.includes("sheets")) ?? GAMES[0];
  return bases().find(({ base }) => base === (chosen ?? usual).base) ?? usual;
}

/** @param {Game} game */
function gameMenu(game) {
  const options = bases().map(({ id }) => [id, gameName(id)]);
  return menu(t("lobby.game"), options, game.id, (/** @type {string} */ id) => {
    bench.update({ game: id });
    reopen();
  });
}

/**
 * @param {string} title
 * @param {string | null} version The one that the step is about, if it is about one.
 * @param {unknown} content
 */
function step(title, version, content) {
  const about = version && h("p.step-version", t("lab.version"), " ", h("b", h("bdi", version)));
  return h("li.panel", h(".row.spread", h("h2", title), about), content);
}
