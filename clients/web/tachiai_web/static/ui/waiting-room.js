// The frame of a screen that waits for other players: a ticket's, an invitation's or a table's.

import { gameName, gameOf } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { termsOf } from "./terms.js";

/**
 * A table needs the room for its seats, so it goes without the game's emblem.
 * @param {{ game: string, clock: Json, rated?: boolean, seats?: unknown }} terms
 * @param {string} title
 * @param {boolean} waiting
 * @param {Drawn} content
 */
export function waitingRoom(terms, title, waiting, content) {
  return h(
    "section.panel.alone",
    { class: { gathering: terms.seats } },
    !terms.seats && h(".waiting-mark", { class: { waiting } }, gameOf(terms.game).emblem()),
    h("h1", { "aria-live": "polite" }, title),
    h("p.label", gameName(terms.game), " · ", termsOf(terms)),
    content,
  );
}
