// Groups a match's events into exchanges: each card with all that came of it, and each bout's end.

/**
 * @typedef {object} Exchange
 * @property {Json} first The event that opens it.
 * @property {Json[]} events
 * @property {number} ring Where the marker stood before it.
 * @property {Exchange} [last] Of a bout's end, the exchange that ended the bout.
 * @property {number[]} [score] Of a bout's end, each side's reputation.
 * @property {number} [bout]
 */

const OPENERS = ["attacked", "stratagem_played", "extra_drawn", "draw_offered", "overtime"];
const UNGROUPED = ["passed", "game_over", "match_aborted"];

/** @type {WeakMap<Json[], Exchange[]>} */
const grouped = new WeakMap();

/** @param {Json[]} history All the events of a match so far. */
export function exchangesIn(history) {
  const exchanges = grouped.get(history) ?? group(history);
  grouped.set(history, exchanges);
  return exchanges;
}

/** @param {Json[]} history */
function group(history) {
  /** @type {Exchange[]} */
  const exchanges = [];
  const score = [0, 0];
  let [ring, bout] = [0, 0];
  /** @type {Exchange | undefined} */
  let open;
  /** @type {Exchange | undefined} */
  let attack;

  /** @param {Json} first */
  function begin(first) {
    const begun = { first, events: [first], ring, bout };
    exchanges.push(begun);
    return begun;
  }

  for (const event of history) {
    const { type, seat } = event;
    if (type === "bout_started") [ring, bout, open, attack] = [0, event.bout, undefined, undefined];
    else if (type === "bout_ended") {
      Object.assign(begin(event), { last: open, score: [...score] });
      open = undefined;
    } else if (type === "tagged") begin(event);
    else if (OPENERS.includes(type)) {
      open = begin(event);
      if (type === "attacked") attack = open;
    } else if (attack && (type === "parried" || type === "hit")) {
      // A tag or a stratagem may have come between the attack and its outcome.
      exchanges.push(...exchanges.splice(exchanges.lastIndexOf(attack), 1));
      open = Object.assign(attack, { ring });
      open.events.push(event);
    } else if (type === "passed" && event.phase === "attack") open = undefined;
    else if (!UNGROUPED.includes(type)) open?.events.push(event);
    if (type === "reputation_changed") score[seat % 2] = event.total;
    ring = event.ring ?? ring;
  }
  return exchanges;
}
