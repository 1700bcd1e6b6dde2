// Each exchange as a row of pictures, and each bout's end as a banner.

import { doer } from "/static/boards/recap.js";
import { sideOf } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { signed, t } from "/static/core/language.js";
import { icon } from "/static/ui/icons.js";
import { cardOf, smallCard } from "./cards.js";
import { exchangesIn } from "./exchanges.js";
import { push, symbol } from "./symbols.js";

/** @import { Exchange } from "./exchanges.js" */

/** The events that a card's effect brings, each with its symbol. */
const EFFECTS = /** @type {const} */ ([
  ["discarded", "discard"],
  ["drew", "draw"],
  ["revealed", "peek"],
  ["reputation_changed", "reputation"],
]);

/**
 * @param {Table} table
 * @param {Json} ruleset
 * @returns {Happening[]}
 */
export function happenings(table, ruleset) {
  const exchanges = exchangesIn(table.events);
  return exchanges.flatMap((exchange, key) => {
    const { first, events } = exchange;
    // An attack that has no outcome yet is on the table.
    if (first.type === "attacked" && events.length === 1) return [];
    const isBanner = first.type === "bout_ended";
    const side = first.seat === null ? null : sideOf(first.seat, table.near);
    const isLast = exchanges[key + 1]?.last === exchange;
    const draw = () =>
      isBanner ? banner(table, ruleset, exchange) : row(table, ruleset, exchange, isLast);
    return [{ key, events, side, isBanner, draw }];
  });
}

/**
 * @param {Table} table
 * @param {Json} ruleset
 * @param {Exchange} exchange
 * @param {boolean} isLast Whether it ended the bout.
 */
function row(table, ruleset, { first, events, ring }, isLast) {
  const { type, seat, card: id } = first;
  const who = seat !== null && doer(table, seat);
  const say = (/** @type {string} */ key) => h("span.words", t(`sumo.row.${key}`));
  if (type === "tagged") {
    return [who, symbol("tag"), say("tagged"), icon("forward"), doer(table, first.partner)];
  }
  if (type === "overtime") return say("overtime");
  if (type === "draw_offered") {
    return [
      who,
      say(events.some(({ type }) => type === "draw_declined") ? "draw_declined" : "draw_offered"),
    ];
  }
  if (!id) return [who, smallCard({ kind: "stratagem" }), say("face_down")];
  const card = cardOf(ruleset, id);
  if (type === "extra_drawn" && card.kind === "stratagem") {
    return [who, smallCard(card), say("face_down")];
  }

  const parry = events.find((event) => event.type === "parried");
  const stop = events.findLast((event) => "ring" in event)?.ring ?? ring;
  const towardFar = table.near % 2 ? -1 : 1;
  return [
    who,
    smallCard(card),
    parry && [
      symbol("parry", null, sideOf(parry.seat, table.near)),
      smallCard(cardOf(ruleset, parry.card)),
    ],
    stop !== ring && push(ring * towardFar, stop * towardFar),
    effects(table, ruleset, events),
    card.effect.again && !parry && !isLast && symbol("again"),
    card.effect.steal && symbol("steal"),
  ];
}

/**
 * Draws a symbol for each kind of effect on each side, with its total. A gain for the other side
 * bears a name, and a lone discard shows its card.
 * @param {Table} table
 * @param {Json} ruleset
 * @param {Json[]} events
 */
function effects(table, ruleset, events) {
  const sideIn = (/** @type {Json} */ { seat }) => sideOf(seat, table.near);
  // The stratagems that nobody used are cleared away at each bout's end.
  const counted = events.filter(({ cards }) => !cards || cardOf(ruleset, cards[0]).kind === "move");
  const groups = EFFECTS.flatMap(([type, name]) =>
    ["near", "far"].flatMap((side) => {
      const own = counted.filter((event) => event.type === type && sideIn(event) === side);
      const total = own.reduce((sum, it) => sum + (it.by ?? it.count ?? it.cards.length), 0);
      return total ? [{ name, side, total, event: own[0] }] : [];
    }),
  );
  return groups.map(({ name, side, total, event }) => {
    if (name === "discard" && total === 1 && groups.length === 1) {
      return [symbol(name, null, side), smallCard(cardOf(ruleset, event.cards[0]))];
    }
    const isOthers = ["draw", "reputation"].includes(name) && side !== sideIn(events[0]);
    return [
      isOthers && doer(table, event.seat),
      symbol(name, name === "reputation" ? signed(total) : total, side),
    ];
  });
}

/**
 * @param {Table} table
 * @param {Json} ruleset
 * @param {Exchange} exchange
 */
function banner(table, ruleset, { first: { winner, outcome }, last, score = [], bout }) {
  const subject = outcome === "withdrawn" ? last?.first.seat : winner;
  const isOwn = table.isOwn && subject === table.near;
  const deed = `${outcome === "withdrawn" ? "withdraws" : "wins"}.${isOwn ? "you" : "other"}`;
  const headline = t(`sumo.banner.${subject === null ? "drawn" : deed}`, { bout });
  const drawn = last?.first.type === "draw_offered" ? "agreed" : last ? "too_long" : "no_moves";
  const card = ["ring_out", "withdrawn"].includes(outcome) && last?.events.findLast(decides)?.card;
  const points = (/** @type {number} */ seat) =>
    h(`b.${sideOf(seat, table.near)}`, score[seat % 2]);
  return [
    h(
      ".outcome",
      h("b", subject !== null && !isOwn && doer(table, subject), h("span", headline)),
      h(
        "span.how",
        h("span", t(`sumo.banner.${outcome === "drawn" ? drawn : outcome}`)),
        card && smallCard(cardOf(ruleset, card)),
      ),
    ),
    h(".score", symbol("reputation"), points(table.near), "–", points(table.near + 1)),
  ];
}

/** Returns whether the event's card can end a bout. @param {Json} event */
function decides({ type }) {
  return ["hit", "pushed", "stratagem_played"].includes(type);
}
