// The games that the page can draw. Nothing outside their folders names one.
//
// A game is an object with:
//   id                      as in the API; its words are in games/ID/words/
//   emblem()                a small picture for the lobby
//   guide(ruleset)          how to play
//   board(ruleset)          a function from a table (below) to what is drawn; it may keep a selection
//   scene(view, event)      `{ view, seconds }` to show an event as it happens, or null
//   narrate(event, story)   a sentence or null, given `story.names` and `story.ruleset`
//   explain(rule, action, view, ruleset)   why an action was refused, or null
//   cardList(ruleset)       a table of its cards, if the lab can change them
//   metrics                 those that the lab shows at a glance, each a "share" or an "amount"
//
// A table has `view`, `near` (the seat drawn nearest), `names`, `events`, `lines` (the narration),
// `draft` (actions on the table whose events have not come) and `status` (what to say while nothing
// is asked). `playing` is true in one's own live match. While one is to move there, `turn` is a
// `Decision` (match/decision.js), and `refusal` says why its last action was refused.

import { Problem } from "../core/request.js";
import faceToFace from "./face-to-face/game.js";
import sumo from "./sumo/game.js";

export const GAMES = [faceToFace, sumo];

export function gameOf(id) {
  const game = GAMES.find((each) => each.id === id);
  if (!game) throw new Problem(404, { code: "not_found" });
  return game;
}
