// Who sits where. Sides alternate around the table, however many seats it has.

/**
 * Every seat, in order from this one.
 * @param {number} seat
 * @param {unknown[]} players
 */
export function seatsFrom(seat, players) {
  return players.map((_, offset) => (seat + offset) % players.length);
}

/**
 * The class that draws a seat in its side's colour.
 * @param {number} seat
 * @param {number} near
 */
export function sideOf(seat, near) {
  return (seat + near) % 2 ? "far" : "near";
}

/**
 * Those of the seat's side and those of the other, each in order from that seat.
 * @template Item
 * @param {number} seat
 * @param {Item[]} items One for each seat.
 */
export function bySide(seat, items) {
  const of = (/** @type {string} */ side) =>
    seatsFrom(seat, items)
      .filter((each) => sideOf(each, seat) === side)
      .map((each) => items[each]);
  return [of("near"), of("far")];
}

/**
 * A `faceUp` for views that hold each seat's hand in `players`.
 * @param {Json[]} views
 */
export function withAllPlayers(views) {
  return { ...views[0], players: views.map((view, seat) => view.players[seat]) };
}
