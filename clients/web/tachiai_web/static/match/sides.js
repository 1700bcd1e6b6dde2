// The players of a listed match, side by side.

import { GAMES } from "../boards/registry.js";
import { seatsFrom } from "../boards/seats.js";

/**
 * Returns the items of each side: that seat's side first, and all in order from that seat.
 * @template Item
 * @param {string} gameId
 * @param {number} seat
 * @param {Item[]} items One for each seat.
 */
export function bySide(gameId, seat, items) {
  const order = seatsFrom(seat, items);
  // Of a game that is no longer installed, only the seats are known.
  const sides = GAMES.find(({ id }) => id === gameId)?.sides ?? order.map((each) => [each]);
  const met = new Set(order.map((each) => sides.find((side) => side.includes(each))));
  return [...met].map((side) => order.filter((it) => side?.includes(it)).map((it) => items[it]));
}
