// The variants to try on the current version: each alone, all together, or both.

import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { button, menu, tick } from "../ui/controls.js";
import { bench, toggled } from "./bench.js";
import { folded } from "./wording.js";

const STACKINGS = ["alone", "together", "both"];

/**
 * The version as it is, then with the ticked variants.
 *
 * @param {Version} version
 * @param {string[]} variants All that the game has.
 * @param {string} stacking
 * @returns {Contender[]}
 */
export function withProposals(version, variants, stacking) {
  const { name, ruleset, warnings } = version;
  const chosen = ticked(variants, version);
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
  const chosen = ticked(variants, version);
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
  return folded(t("lab.proposals.ticked", { count: chosen.length, all: variants.length }), [
    h(
      ".row.spread",
      h("p", t("lab.proposals.about")),
      button(t(all ? "lab.tick_none" : "lab.tick_all"), () =>
        bench.update({ variants: all ? [] : variants }),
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
  ]);
}

/**
 * Until he chooses, a built-in version has them all. On his own, they would crowd out the
 * comparison with its parent.
 *
 * @param {string[]} variants
 * @param {Version} version
 */
function ticked(variants, { upload }) {
  const chosen = bench.value.variants ?? (upload ? [] : variants);
  return variants.filter((name) => chosen.includes(name));
}
