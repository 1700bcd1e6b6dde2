// What Tag Sumo adds, in a match's last two bouts: the player tags out, and is then tagged in.

import { attack, conceal, PASS, parry, stacked } from "/static/games/sumo/lesson/position.js";

const TAG = { type: "tag" };

const DEAL = {
  scores: [2, 1],
  hands: [
    ["blue-harite", "blue-buchikamashi", "red-oshi", "red-nage"],
    ["blue-oshi", "green-yori", "blue-nage"],
    ["green-nage", "red-buchikamashi", "red-tsuppari", "green-oshi"],
    ["blue-yori", "green-tsuppari", "red-harite", "green-harite"],
  ],
  // The last bout's deal, which leaves the partner no parry to blue-yori.
  moves: ["red-yori", "red-nodowa", "green-nodowa", "red-henka"],
  extras: ["withdraw", "second-wind"],
};

const ATTACKED = {
  game: "sumo-tag",
  bout: 3,
  phase: "parry",
  initiative: 1,
  attack: "green-henka",
  attacks: 1,
  in_ring: [0, 1],
  tagged: [false, false],
};

/** @type {Lesson} */
export default {
  position: (ruleset) => stacked(ruleset, DEAL, ATTACKED),
  past: [
    ...DEAL.scores.map((total, seat) => ({ type: "reputation_changed", seat, total })),
    { type: "bout_started", seat: 1, bout: ATTACKED.bout },
    { type: "attacked", seat: 1, card: ATTACKED.attack },
  ],
  conceal,
  steps: [
    { say: "sides" },
    { say: "tag", action: TAG, replies: [parry("green-nage")] },
    { say: "corner", replies: [attack("red-buchikamashi"), PASS] },
    { say: "shared", replies: [PASS, attack("blue-yori"), TAG] },
    { say: "tagged", action: parry("blue-harite"), replies: [PASS] },
    { say: "together", action: attack("blue-buchikamashi"), replies: [PASS] },
  ],
};
