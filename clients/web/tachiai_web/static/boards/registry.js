// The games that the page can draw. Nothing outside their folders names one. types.d.ts says what
// a `Game` has, and what the `Table` is that its board draws.

import { Problem } from "../core/request.js";
import faceToFace from "../games/face-to-face/game.js";
import sumo from "../games/sumo/game.js";
import sumoTag from "../games/sumo-tag/game.js";

/** @type {Game[]} */
export const GAMES = [faceToFace, sumo, sumoTag];

/** Those that have ratings, a queue and tournaments. */
export const RANKED_GAMES = GAMES.filter(({ ranked }) => ranked);

export function gameOf(id) {
  const game = GAMES.find((each) => each.id === id);
  if (!game) throw new Problem(404, { code: "not_found" });
  return game;
}
