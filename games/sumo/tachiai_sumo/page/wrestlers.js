// The two seats that are in the ring, by side. With two players they are always seats 0 and 1.

const FIRST = [0, 1];

/** @type {WeakMap<Json[], Map<Json, number[]>>} */
const traced = new WeakMap();

/**
 * @param {Json} view
 * @returns {number[]}
 */
export function wrestlersIn(view) {
  return view.in_ring ?? FIRST;
}

/**
 * A bout begins with its starter and the seat across from it: 0 and 1, or 2 and 3.
 * @param {number[]} wrestlers
 * @param {Json} event
 */
export function wrestlersAfter(wrestlers, { type, seat, partner }) {
  if (type === "bout_started") return FIRST.map((side) => seat - (seat % 2) + side);
  return type === "tagged" ? wrestlers.with(seat % 2, partner) : wrestlers;
}

/**
 * @param {Json} event
 * @param {Json[]} history All the events of its match.
 */
export function wrestlersAt(event, history) {
  if (!traced.has(history)) {
    const byEvent = new Map();
    let wrestlers = FIRST;
    for (const each of history) {
      wrestlers = wrestlersAfter(wrestlers, each);
      byEvent.set(each, wrestlers);
    }
    traced.set(history, byEvent);
  }
  return traced.get(history)?.get(event) ?? FIRST;
}

/**
 * The names of a seat and of its opponent in the ring.
 * @param {number} seat
 * @param {string[]} names
 * @param {number[]} wrestlers
 */
export function partiesTo(seat, names, wrestlers) {
  return { name: names[seat], other: names[wrestlers[1 - (seat % 2)]] };
}
