// Who sits where, and on whose side.

/**
 * Every seat, in order from this one.
 * @param {number} seat
 * @param {unknown[]} players
 */
export function seatsFrom(seat, players) {
  return players.map((_, offset) => (seat + offset) % players.length);
}

/**
 * The class that draws a seat in its side's colour, where two sides alternate around the table.
 * @param {number} seat
 * @param {number} near
 */
export function sideOf(seat, near) {
  return (seat + near) % 2 ? "far" : "near";
}

/**
 * Returns the seats of that seat's side, with itself.
 * @param {GameFacts} game
 * @param {number | null} seat
 */
export function sideWith({ sides }, seat) {
  return sides.find((side) => seat !== null && side.includes(seat)) ?? [];
}

/** Returns whether two play against two. @param {GameFacts} game */
export function isDoubles({ sides }) {
  return sides.length === 2 && sides.every((side) => side.length === 2);
}

/**
 * A `faceUp` for views that hold each seat's hand in `players`.
 * @param {Json[]} views
 */
export function withAllPlayers(views) {
  return { ...views[0], players: views.map((view, seat) => view.players[seat]) };
}
