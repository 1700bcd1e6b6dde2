// The board of a game that brings none: its view as text, its events' own words, and buttons.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { actionButtons } from "./plain-actions.js";
import { actionLabel, eventText, inLine, isNested, readable } from "./plain-text.js";
import { prompt } from "./prompt.js";
import { sentences } from "./recap.js";

/**
 * @param {GameFacts} game
 * @returns {Board}
 */
export function plainBoard(game) {
  return {
    emblem: () => emblem(t(`${game.id}.name`)),
    board: () => board(game),
    scene: () => null,
    narrate: eventText,
    news: (events) => events,
    isMajor: () => false,
    explain: () => null,
    describe: actionLabel,
    faceUp: ([view]) => view,
  };
}

/** Two cards that bear the name's initials. @param {string} name */
function emblem(name) {
  const initials = name.split(/\s+/, 2).map(([letter]) => h("span", letter));
  return h(".emblem.plain-emblem", { "aria-hidden": true }, initials);
}

/** @param {GameFacts} game */
function board(game) {
  const actions = actionButtons(game);
  return (/** @type {Table} */ table) =>
    h(
      ".plain-board",
      h(
        ".plain-view",
        { role: "group", "aria-label": t("plain.view"), tabindex: 0 },
        table.views ? everySeat(table.views, table.names) : fields(entriesOf(table.view)),
        // A view may name a seat by its number, or list something for each seat in this order.
        h("p.note", table.names.map((name, seat) => t("plain.seat", { seat, name })).join(" · ")),
      ),
      h(".recap", sentences(table, { tabindex: 0 })),
      prompt(table, t("plain.ask")),
      actions(table),
    );
}

/** @param {Json} view */
function entriesOf(view) {
  return Object.entries(view).filter(([key]) => key !== "game" && key !== "seat");
}

/**
 * Draws once what all the seats see alike, and then what each sees for itself.
 * @param {Json[]} views
 * @param {string[]} names
 */
function everySeat(views, names) {
  const isShared = (/** @type {[string, Json]} */ [key, value]) =>
    views.every((view) => JSON.stringify(view[key]) === JSON.stringify(value));
  return [
    fields(entriesOf(views[0]).filter(isShared)),
    views.map((view, seat) => {
      const own = entriesOf(view).filter((entry) => !isShared(entry));
      return own.length > 0 && h(".plain-seat", h("b", h("bdi", names[seat])), fields(own));
    }),
  ];
}

/**
 * @param {[string, Json][]} entries
 * @returns {Drawn}
 */
function fields(entries) {
  const field = (/** @type {[string, Json]} */ [key, value]) =>
    h("div", { class: { deep: isDeep(value) } }, h("dt", readable(key)), h("dd", drawn(value)));
  return entries.length > 0 && h("dl", entries.map(field));
}

/**
 * @param {Json} value
 * @returns {Drawn}
 */
function drawn(value) {
  if (!isNested(value) || !Object.keys(value).length) return h("bdi", inLine(value));
  if (!Array.isArray(value)) return fields(Object.entries(value));
  return h(
    "ol",
    { class: { deep: isDeep(value) } },
    value.map((item) => h("li", drawn(item))),
  );
}

/** Returns whether the value needs the whole width. @param {Json} value */
function isDeep(value) {
  if (Array.isArray(value)) return value.some(isNested);
  return isNested(value) && Object.keys(value).length > 0;
}
