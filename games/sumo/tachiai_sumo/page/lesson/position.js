// What the lessons of Sumo and Tag Sumo share: actions, and states with a stacked deck.

export const PASS = { type: "pass" };
export const attack = (/** @type {string} */ card) => ({ type: "attack", card });
export const parry = (/** @type {string} */ card) => ({ type: "parry", card });

/** @type {Lesson["conceal"]} */
export function conceal(event) {
  const { type, seat, kind } = event;
  if (type === "drew" && seat !== 0) return { ...event, cards: null };
  return kind === "stratagem" && seat % 2 ? { ...event, card: null } : event;
}

/**
 * Returns a state early in a bout, whose extras were two onsen that exchanged nothing.
 * @param {Json} ruleset
 * @param {object} deal
 * @param {string[][]} deal.hands By seat.
 * @param {string[]} deal.moves The top of that deck. The rest is in the ruleset's order.
 * @param {string[]} deal.extras The same.
 * @param {number[]} [deal.scores] By side.
 * @param {Json} [fields] Those that differ from the first attack of Sumo's first bout.
 */
export function stacked(ruleset, { hands, moves, extras, scores = [0, 0] }, fields = {}) {
  return {
    format: 1,
    game: "sumo",
    ruleset: ruleset.name,
    seed: "lesson",
    picks: 0,
    bout: 1,
    phase: "attack",
    to_move: 0,
    initiative: 0,
    ring: 0,
    attack: null,
    attacks: 0,
    passes: 0,
    overtimes: 0,
    judges: [],
    draw_offered: false,
    exchange_limit: null,
    players: hands.map((hand, seat) => ({
      reputation: scores[seat % 2],
      hand,
      hand_count: hand.length,
      revealed: [],
      stratagems: [],
      stratagem_count: 0,
    })),
    moves: deck(ruleset.moves, moves, [], [...hands.flat(), fields.attack]),
    extras: deck(ruleset.extras, extras, ["onsen", "onsen"], []),
    judge_deck: null,
    result: null,
    ...fields,
  };
}

/**
 * @param {{ name: string, copies: number, colours?: string[] }[]} entries
 * @param {string[]} top
 * @param {string[]} discard
 * @param {string[]} dealt
 */
function deck(entries, top, discard, dealt) {
  const placed = [...top, ...discard, ...dealt];
  const rest = entries.flatMap(({ name, copies, colours }) =>
    (colours?.map((colour) => `${colour}-${name}`) ?? [name]).flatMap((id) =>
      Array(copies - placed.filter((other) => other === id).length).fill(id),
    ),
  );
  return { deck: [...top, ...rest], deck_count: top.length + rest.length, discard, shuffles: 1 };
}
