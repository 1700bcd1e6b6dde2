// Each turn as rows of pictures: the cards laid on each pile, and the cards that one drew oneself.

import { doer } from "/static/boards/recap.js";
import { sideOf } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { icon } from "/static/ui/icons.js";
import { readsCard } from "./reading.js";

/**
 * @param {Table} table
 * @returns {Happening[]}
 */
export function happenings(table) {
  /** @type {Map<string, Json[]>} */
  const rows = new Map();
  let turn = 0;
  for (const { event } of table.recent ?? []) {
    const isOwnDraw = event.type === "drew" && event.seat === table.near && event.cards?.length;
    const isShown = event.type === "played" || isOwnDraw;
    const key = `${turn}-${event.pile ?? event.type}`;
    if (isShown) rows.set(key, [...(rows.get(key) ?? []), event]);
    if (event.type === "drew") turn += 1;
  }
  return [...rows].map(([key, events]) => ({
    key,
    events,
    side: sideOf(events[0].seat, table.near),
    draw: () => [doer(table, events[0].seat), events[0].pile ? laid(events) : drawn(events[0])],
  }));
}

/** @param {Json[]} plays On one pile. */
function laid(plays) {
  const [whose, direction] = plays[0].pile.split("_");
  return [
    h(`span.way-of.${direction}`, icon(direction), t(`face-to-face.way.${direction}`)),
    plays.map(({ card, ten_back: isTenBack }) => smallCard(card, isTenBack)),
    plays.some((play) => play.ten_back) && h("b.remark", t("face-to-face.offer.ten_back")),
    whose === "opponent" && h("b.remark", t("face-to-face.row.helps")),
  ];
}

/** @param {{ cards: number[] }} event */
function drawn({ cards }) {
  return [
    h("span.way-of", icon("cards"), t("face-to-face.row.drawn")),
    cards.map((card) => smallCard(card)),
  ];
}

/** @param {number} card */
function smallCard(card, isTenBack = false) {
  const props = { class: { "ten-back": isTenBack }, ...readsCard(card) };
  return h("span.small-number", props, isTenBack && icon("undo"), card);
}
