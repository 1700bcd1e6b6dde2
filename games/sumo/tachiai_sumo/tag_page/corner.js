// Who is in the corner, what they hold, and the tag that brings them in.

import { marked, markLabels, marksOn } from "/static/boards/marks.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { chips } from "/static/games/sumo/corners.js";
import { button } from "/static/ui/controls.js";
import { icon } from "/static/ui/icons.js";

const TAG = { type: "tag" };

/** @param {number} seat */
function partnerOf(seat) {
  return (seat + 2) % 4;
}

/** @type {NonNullable<Game["lineup"]>} */
export function lineup({ in_ring: wrestlers }) {
  return [
    { label: t("sumo-tag.ring"), seats: wrestlers },
    { label: t("sumo-tag.corner"), seats: wrestlers.map(partnerOf) },
  ];
}

/** @type {NonNullable<Game["waiting"]>} */
export function waiting({ in_ring: wrestlers }, seat) {
  return wrestlers.includes(seat) ? null : t("sumo-tag.in_corner");
}

/** @type {NonNullable<SumoAdditions["underScore"]>} */
export function cornerLine({ view }, seat) {
  const count = view.players[partnerOf(seat)].hand_count;
  const holds = t("sumo-tag.corner_holds", { count });
  const unused = count ? "ready" : "empty";
  const state = view.tagged[seat % 2] ? "used" : unused;
  return h(
    "p.corner-line",
    h(`span.tag-state.${state}`, t(`sumo-tag.state.${state}`)),
    " ",
    h(
      "span.corner-count",
      { role: "img", "aria-label": holds, title: holds },
      t("sumo-tag.corner"),
      icon("cards"),
      count,
    ),
  );
}

/** @type {NonNullable<SumoAdditions["underHand"]>} */
export function cornerHand({ view, names }, ruleset, seat) {
  const partner = partnerOf(seat);
  const { hand } = view.players[partner];
  const label = t("sumo-tag.corner_hand", { name: names[partner] });
  return hand && h(".corner-hand", h("b", label), " ", chips(ruleset, hand));
}

/**
 * It keeps its place while it cannot be used, so that no other answer ever lands there.
 * @type {NonNullable<SumoAdditions["answer"]>}
 */
export function tagButton(table) {
  const { turn } = table;
  const kinds = marksOn(table, ({ type }) => type === "tag");
  const isAllowed = Boolean(turn?.allows(TAG));
  return button([t("sumo-tag.do.tag"), markLabels(kinds)], () => turn?.finish(TAG), {
    key: "tag",
    "data-action": "tag",
    kind: isAllowed && turn?.legal.length === 1 ? "tagging.primary" : "tagging",
    off: !isAllowed,
    ...marked(kinds),
  });
}
