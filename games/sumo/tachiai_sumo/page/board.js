// The Sumo table. What the player touches is at the bottom, where it stays put.

import { prompt } from "/static/boards/prompt.js";
import { recap } from "/static/boards/recap.js";
import { h } from "/static/core/dom.js";
import { answers, markedAnswers, question } from "./asking.js";
import { known } from "./corners.js";
import { Hand, openHand } from "./hand.js";
import { happenings } from "./happenings.js";
import { stage } from "./stage.js";
import { wrestlersIn } from "./wrestlers.js";

/**
 * @param {Json} ruleset
 * @param {SumoAdditions} additions
 * @returns {(table: Table) => Drawn}
 */
export function board(ruleset, additions = {}) {
  const hand = new Hand(ruleset);
  return (table) => {
    const { view, near, turn, playing } = table;
    const held = playing && hand.draw(table);
    const open = (/** @type {number} */ side) => {
      const seat = wrestlersIn(view)[side % 2];
      return openHand(table, ruleset, seat, additions.underHand?.(table, ruleset, seat));
    };
    return h(
      ".sumo",
      stage(table, ruleset, additions),
      known(table, ruleset),
      recap(table, happenings(table, ruleset)),
      h(
        ".at-hand",
        { class: { playing } },
        prompt(table, turn && question(table, ruleset)),
        playing
          ? [answers(table, hand.chosen, additions.answer?.(table)), held]
          : [open(near), markedAnswers(table), open(near + 1)],
      ),
    );
  };
}
