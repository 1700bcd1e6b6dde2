// What every player can see around the ring: reputation, hands' sizes, judges and discards.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { doer } from "/static/boards/recap.js";
import { seatsFrom } from "/static/boards/seats.js";
import { cardOf, chip, smallCard } from "./cards.js";
import { briefOf } from "./effects.js";
import { symbol } from "./symbols.js";

const MOST_NOTCHES = 20;

export function corner({ view, names }, ruleset, seat, place, under) {
  const { reputation, hand_count: moves, stratagem_count: stratagems } = view.players[seat];
  const { target } = ruleset;
  const reached = Math.min(reputation, target);
  return h(
    `.corner.${place}`,
    h(
      "p.reputation",
      h("span", h("b", reputation), ` / ${target}`),
      " ",
      h("span.what", t("sumo.reputation")),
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
      " ",
      stratagems > 0 && h("span", t("sumo.stratagems_held", { count: stratagems })),
      view.initiative === seat && !view.result && h("span.tag", t("sumo.initiative")),
    ),
    under,
  );
}

/** The judges, and the cards that have been shown. Cut short on a phone; `details` has them whole. */
export function known(table, ruleset) {
  const { view, near } = table;
  const small = (id) => smallCard(cardOf(ruleset, id));
  const judge = (id) => h("li.judge", small(id), " ", h("span.rule", briefOf(cardOf(ruleset, id))));
  const shown = (seat) =>
    view.players[seat].revealed.length > 0 &&
    h(
      "li.revealed",
      doer(table, seat),
      symbol("peek", h("span.unseen", `: ${t("sumo.symbol.peek")} `)),
      view.players[seat].revealed.map(small),
    );
  return h("ul.known", view.judges.map(judge), seatsFrom(near, view.players).reverse().map(shown));
}

export function details(table, ruleset) {
  const { view } = table;
  const deck = (label, { deck_count: count, discard }) => [
    h("p", h("b", label), " ", t("sumo.deck_left", { count, discarded: discard.length })),
    chips(ruleset, discard),
  ];
  return h(
    "section.decks",
    known(table, ruleset),
    h("h2.label", t("sumo.decks")),
    deck(t("sumo.deck.moves"), view.moves),
    deck(t("sumo.deck.extras"), view.extras),
    view.judge_deck && deck(t("sumo.deck.judges"), view.judge_deck),
  );
}

export function chips(ruleset, ids) {
  const copies = (id) => ids.filter((other) => other === id).length;
  return h(
    "ul.chips",
    [...new Set(ids)].map((id) => chip(cardOf(ruleset, id), copies(id))),
  );
}
