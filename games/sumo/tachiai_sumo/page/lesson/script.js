// Sumo's guided match: two bouts, from 0 to 10 reputation.

import { attack, conceal, PASS, parry, stacked } from "./position.js";

const DEAL = {
  hands: [
    ["green-oshi", "blue-harite", "red-nage", "red-tsuppari"],
    ["blue-nodowa", "red-harite", "blue-nage", "blue-tsuppari"],
  ],
  moves: [
    ...["red-oshi", "wild-utchari"], // The player's two oshi draw these.
    ...["green-henka", "blue-yori", "green-nage", "blue-oshi"], // The rival's second hand.
    ...["red-buchikamashi", "blue-nage", "red-yori", "blue-harite"], // The player's.
    "wild-hatakikomi", // Second wind draws it.
  ],
  extras: ["withdraw", "second-wind"],
};

/** @type {Lesson} */
export default {
  position: (ruleset) => stacked(ruleset, DEAL),
  past: [{ type: "bout_started", seat: 0, bout: 1 }],
  conceal,
  steps: [
    { say: "attack", action: attack("green-oshi"), replies: [PASS] },
    { say: "hit", replies: [attack("blue-nodowa")] },
    { say: "colour", action: parry("blue-harite") },
    {
      say: "initiative",
      action: attack("red-nage"),
      replies: [parry("red-harite"), attack("blue-nage")],
    },
    { say: "take", action: PASS },
    { say: "read", action: attack("red-oshi"), replies: [PASS, attack("blue-tsuppari")] },
    { say: "name", action: parry("red-tsuppari") },
    { say: "out", action: attack("wild-utchari") },
    { say: "bout" },
    { say: "question", action: PASS, replies: [attack("green-henka")] },
    { say: "stratagem", action: { type: "stratagem", card: "second-wind" } },
    { say: "wild", action: parry("wild-hatakikomi"), replies: [PASS] },
    { say: "impetus", action: attack("red-buchikamashi"), replies: [PASS] },
  ],
};
