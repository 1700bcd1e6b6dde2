// Lets the designer play one of the lab's rulesets, against a bot or a friend, or print it.

import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { botButtons, inviteButton } from "../lobby/start-buttons.js";
import { button, menu } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { bench } from "./bench.js";
import { saveRuleset } from "./files.js";
import { botAbout, rulesetTitles } from "./wording.js";

// New cards take reading.
const UNHURRIED = { initial: 3600, increment: 30 };
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
];

/**
 * Gives a view of the controls, for any game and list of rulesets. They open on the `usual` one.
 *
 * @param {Api} api
 * @param {unknown[]} bots
 */
export function tryOut(api, bots) {
  let chosen = "";
  return (/** @type {Game} */ game, /** @type {Contender[]} */ rulesets, usual = "") => {
    const names = rulesets.map(({ name }) => name);
    const index = Math.max(0, names.indexOf(names.includes(chosen) ? chosen : usual));
    const { name, ruleset: given } = rulesets[index];
    const ruleset = typeof given === "string" ? given : { ...given, name };
    const terms = { game: game.id, ruleset, clock: UNHURRIED };
    const options = rulesetTitles(game, names).map((title, at) => [names[at], title]);
    return [
      menu(t("lab.ruleset"), options, name, (/** @type {string} */ it) => (chosen = it)),
      game.seats === 4 &&
        game.parts.includes("printing") &&
        h("p.note", t("lab.play.four", { game: gameName(game.id) })),
      botButtons(api, bots, terms, botAbout),
      inviteButton(api, terms),
      game.parts.includes("printing") &&
        h(
          ".row.files",
          button([icon("download"), t("lab.print")], () => saveRuleset(api, game, ruleset, "pdf")),
          menu(t("lab.paper"), PAPERS, bench.value.paper, (/** @type {string} */ paper) =>
            bench.update({ paper }),
          ),
        ),
    ];
  };
}
