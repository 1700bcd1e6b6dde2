// The ring with the attack that stands, the score around it, and how the last bout ended.

import { sideOf } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { cardFace, cardOf } from "./cards.js";
import { corner } from "./corners.js";
import { placeInWords, ring } from "./ring.js";
import { partiesTo, wrestlersAt, wrestlersIn } from "./wrestlers.js";

/**
 * @param {Table} table
 * @param {Json} ruleset
 * @param {SumoAdditions} additions
 */
export function stage(table, ruleset, { underScore }) {
  const { view, near, names, events, staged, fresh = [] } = table;
  const endedAt = events.findLastIndex(endsBout);
  // A replay's view is already in the next bout, so the step that ends one keeps its ring.
  const shown = fresh.some(endsBout) ? ringAsItEnded(events, endedAt) : (staged ?? view);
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
    h(
      "p.caption",
      h("b", t("sumo.bout", { bout: view.bout })),
      endedAt >= 0 && [" · ", h("span.last-bout", lastBout(events[endedAt], names))],
    ),
  );
}

/** @param {Json} event */
function endsBout({ type }) {
  return type === "bout_ended";
}

/**
 * @param {Json[]} events
 * @param {number} endedAt
 */
function ringAsItEnded(events, endedAt) {
  const moved = events
    .slice(0, endedAt)
    .findLast((event) => "ring" in event || event.type === "bout_started");
  return { ring: moved?.ring ?? 0, in_ring: wrestlersAt(events[endedAt], events) };
}

/**
 * @param {Json} ended
 * @param {string[]} names
 */
function lastBout({ outcome, winner }, names) {
  return t(`sumo.last_bout.${outcome}`, { winner: names[winner] });
}

/**
 * @param {Table} table
 * @param {Json} ruleset
 */
function attack({ view, names }, ruleset) {
  if (!view.attack) return h(".gap");
  return h(
    ".attack",
    { key: `attack-${view.attack}`, role: "group", "aria-label": t("sumo.on_table"), tabindex: 0 },
    cardFace(cardOf(ruleset, view.attack), partiesTo(view.initiative, names, wrestlersIn(view))),
  );
}
