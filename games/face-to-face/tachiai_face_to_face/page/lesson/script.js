// Face to Face's guided match: the last three turns of a game, which leave the rival blocked.

const END = { type: "end_turn" };

/** @type {(card: number, pile: string) => Json} */
const play = (card, pile) => ({ type: "play", card, pile });

const POSITION = {
  game: "face-to-face",
  ruleset: "standard",
  to_move: 0,
  turn: { played: 0, helped: false },
  players: [
    { up: 20, down: 45, hand: [14, 17, 24, 42, 46, 52], deck: [19, 33, 28, 36, 39, 22, 31, 26] },
    { up: 44, down: 15, hand: [5, 12, 23, 30, 47, 55], deck: [26, 35, 31, 38, 21, 29, 33, 18] },
  ],
  result: null,
};

/** @type {Lesson} */
export default {
  position: () => POSITION,
  conceal: (event) => (event.type === "drew" && event.seat ? { ...event, cards: null } : event),
  steps: [
    { say: "aim" },
    { say: "up", action: play(24, "own_up") },
    { say: "down", action: play(42, "own_down") },
    { say: "two", action: END, replies: [play(47, "own_up"), play(12, "own_down"), END] },
    { say: "ten_back", action: play(14, "own_up") },
    { say: "room", action: play(17, "own_up") },
    { say: "help", action: play(46, "opponent_up") },
    { say: "refill", action: END, replies: [play(55, "own_up"), play(5, "own_down"), END] },
    { say: "ten_up", action: play(52, "own_down") },
    { say: "blocked", action: play(19, "own_up") },
    { say: "last", action: END },
  ],
};
