// What both players can see around the ring: reputation, hands' sizes, judges and discards.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { cardOf, chip, effectOf, nameOf } from "./cards.js";

const MOST_NOTCHES = 20;

export function corner({ view, names }, ruleset, seat, place) {
  const { reputation, hand_count: moves, stratagem_count: stratagems } = view.players[seat];
  const { target } = ruleset;
  const reached = Math.min(reputation, target);
  return h(
    `.corner.${place}`,
    h(
      "p.reputation",
      h("span.label", t("sumo.reputation")),
      h("span", h("b", reputation), ` / ${target}`),
    ),
    h(".track", {
      role: "meter",
      "aria-label": t("sumo.reputation_of", { name: names[seat] }),
      "aria-valuemin": 0,
      "aria-valuemax": target,
      "aria-valuenow": reached,
      style: { "--reached": reached / target, "--notches": target > MOST_NOTCHES ? 1 : target },
    }),
    h(
      "p.holding",
      h("span", t("sumo.moves_held", { count: moves })),
      stratagems > 0 && h("span", t("sumo.stratagems_held", { count: stratagems })),
      view.initiative === seat && !view.result && h("span.tag", t("sumo.initiative")),
    ),
  );
}

export function judges({ view }, ruleset) {
  const judge = (card) => h("li.judge", h("b", h("bdi", nameOf(card))), " ", effectOf(card));
  return h(
    "ul.known",
    view.judges.map((id) => judge(cardOf(ruleset, id))),
  );
}

export function revealed({ view, names }, ruleset) {
  const shown = ({ revealed: ids }, seat) =>
    ids.length > 0 &&
    h("li.revealed", t("sumo.revealed", { name: names[seat] }), chips(ruleset, ids));
  return h("ul.known", view.players.map(shown));
}

export function decks({ view }, ruleset) {
  const deck = (label, { deck_count: count, discard }) => [
    h("p", h("b", label), " ", t("sumo.deck_left", { count, discarded: discard.length })),
    chips(ruleset, discard),
  ];
  return h(
    "details.decks",
    h("summary", t("sumo.decks")),
    deck(t("sumo.deck.moves"), view.moves),
    deck(t("sumo.deck.extras"), view.extras),
    view.judge_deck && deck(t("sumo.deck.judges"), view.judge_deck),
  );
}

function chips(ruleset, ids) {
  const copies = (id) => ids.filter((other) => other === id).length;
  return h(
    "ul.chips",
    [...new Set(ids)].map((id) => chip(cardOf(ruleset, id), copies(id))),
  );
}
