// The ring with the attack that stands, and the score around it.

import { sideOf } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { cardFace, cardOf } from "./cards.js";
import { corner } from "./corners.js";
import { placeInWords, ring } from "./ring.js";
import { partiesTo, wrestlersIn } from "./wrestlers.js";

/**
 * @param {Table} table
 * @param {Json} ruleset
 * @param {SumoAdditions} additions
 */
export function stage(table, ruleset, { underScore }) {
  const { view, near, names, staged } = table;
  const shown = staged ?? view;
  const place = placeInWords(shown.ring, names, wrestlersIn(shown));
  const nearFirst = (/** @type {Json} */ seen) =>
    near % 2 ? wrestlersIn(seen).toReversed() : wrestlersIn(seen);
  const score = (/** @type {number} */ seat) =>
    corner(table, ruleset, seat, sideOf(seat, near), underScore?.(table, seat));
  const offset = near % 2 ? -shown.ring : shown.ring;
  return h(
    ".stage",
    nearFirst(view).map(score),
    h(".dohyo", ring(offset, place, nearFirst(shown)), attack(table, ruleset)),
  );
}

/**
 * @param {Table} table
 * @param {Json} ruleset
 */
function attack({ view, names }, ruleset) {
  if (!view.attack) return h("p.gap.caption", t("sumo.bout", { bout: view.bout }));
  return h(
    ".attack",
    { key: `attack-${view.attack}`, role: "group", "aria-label": t("sumo.on_table"), tabindex: 0 },
    cardFace(cardOf(ruleset, view.attack), partiesTo(view.initiative, names, wrestlersIn(view))),
  );
}
