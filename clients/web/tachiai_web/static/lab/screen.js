// The lab: a designer's versions and proposals, to compare, to playtest and to play.

import { gameName, GAMES } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { choice } from "../ui/controls.js";
import { openList } from "../ui/pages.js";
import { balanceStep } from "./balance.js";
import { bench } from "./bench.js";
import { differencesStep } from "./differences.js";
import { nightlyReports, pastPlaytests } from "./past-runs.js";
import { proposalsStep, withProposals } from "./proposals.js";
import { sheetStep } from "./sheet.js";
import { Shelf } from "./shelf.js";
import { trialStep } from "./trial.js";
import { tryOut } from "./try-out.js";
import { versionsStep } from "./versions.js";

const SIMULATIONS = "/v1/simulations";

/** @param {Api} api */
export async function labScreen(api) {
  // They take the same cards, so the first one's routes keep and compare them for all.
  const labGames = /** @type {Game[]} */ (GAMES.filter((each) => "cardList" in each));
  const [game] = labGames;
  const tried = () => labGames.find(({ id }) => id === bench.value.game) ?? game;
  const shelf = new Shelf(api, game);
  const [{ items: games }, { items: bots }, nightly, mine] = await Promise.all([
    api.get("/v1/games", {}),
    api.get("/v1/bots", {}),
    openList(api, SIMULATIONS, { kind: "nightly", limit: 7 }),
    account.name && openList(api, SIMULATIONS, { mine: true, limit: 7 }),
    shelf.refresh(),
  ]);
  // A bench that has never chosen a version may have been saved with greedy, a default then, which
  // plays no stratagem.
  if (bench.value.current === null) {
    const isUntouched = bench.value.bots.join() === "steady,greedy";
    bench.update({ current: shelf.current.id, ...(isUntouched && { bots: ["steady"] }) });
  }
  const { variants } = games.find((/** @type {{ id: string }} */ { id }) => id === game.id);
  const sheet = sheetStep(api, game, shelf);
  const versions = versionsStep(api, game, shelf);
  const differences = differencesStep(api, game, shelf);
  const play = tryOut(api, bots);
  const players = () =>
    choice(
      t("lab.players"),
      "players",
      labGames.map(({ id, seats }) => [id, t("lab.players.count", { count: seats })]),
      tried().id,
      (/** @type {string} */ id) => bench.update({ game: id }),
    );

  return {
    title: () => t("nav.lab"),
    view: () => [
      h(".intro", h("h1", t("lab.title", { game: gameName(game.id) })), h("p", t("lab.lead"))),
      players(),
      h(
        ".lab",
        h(
          "ol.steps",
          step(t("lab.cards"), [sheet(), versions()]),
          step(t("lab.differences"), differences()),
          step(t("lab.proposals"), proposalsStep(game, variants, shelf.current)),
          step(t("lab.playtest"), trialStep(api, tried(), shelf, variants, bots)),
          step(t("balance.title"), balanceStep(api, tried(), shelf.current)),
          step(t("lab.play"), play(tried(), withProposals(shelf.current, variants, "both"))),
        ),
        h(".stack", mine?.items.length > 0 && pastPlaytests(game, mine), nightlyReports(nightly)),
      ),
    ],
  };
}

/**
 * @param {string} title
 * @param {unknown} content
 */
function step(title, content) {
  return h("li.panel", h("h2", title), content);
}
