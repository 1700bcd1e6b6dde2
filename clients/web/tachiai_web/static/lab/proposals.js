// The variants to try on the current version: each alone, all together, or both.

import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { button, menu, tick } from "../ui/controls.js";
import { bench, toggled } from "./bench.js";

const STACKINGS = ["alone", "together", "both"];

/**
 * The version as it is, then with the ticked variants.
 *
 * @param {Version} version
 * @param {string[]} variants All that the game has.
 * @param {string} stacking
 * @returns {Contender[]}
 */
export function withProposals({ name, ruleset, warnings }, variants, stacking) {
  const chosen = ticked(variants);
  const alone = stacking === "together" && chosen.length > 1 ? [] : chosen.map((it) => [it]);
  const together = stacking !== "alone" && chosen.length > 1 ? [chosen] : [];
  const varied = [...alone, ...together].map((stack) => {
    const full = [name, ...stack].join("+");
    return {
      name: full,
      ruleset: typeof ruleset === "string" ? full : { ...ruleset, variants: stack },
    };
  });
  return [{ name, ruleset, warnings }, ...varied];
}

/**
 * @param {Game} game
 * @param {string[]} variants
 * @param {Version} version
 */
export function proposalsStep(game, variants, version) {
  const chosen = ticked(variants);
  const all = chosen.length === variants.length;
  const proposal = (/** @type {string} */ name) =>
    tick(
      [
        h("b", rulesetTitle(game, name)),
        " ",
        h("span.note", tOr("", `${game.id}.variant.${name}.about`, {})),
      ],
      chosen.includes(name),
      (/** @type {boolean} */ on) => bench.update({ variants: toggled(chosen, name, on) }),
    );
  return [
    h(
      ".row.spread",
      h("p", t("lab.proposals.about", { name: rulesetTitle(game, version.name) })),
      button(t(all ? "lab.tick_none" : "lab.tick_all"), () =>
        bench.update({ variants: all ? [] : null }),
      ),
    ),
    h(".proposals", variants.map(proposal)),
    chosen.length > 1 &&
      menu(
        t("lab.stacking"),
        STACKINGS.map((each) => [each, t(`lab.stacking.${each}`)]),
        bench.value.stacking,
        (/** @type {string} */ stacking) => bench.update({ stacking }),
      ),
  ];
}

/** @param {string[]} variants */
function ticked(variants) {
  return variants.filter((name) => (bench.value.variants ?? variants).includes(name));
}
