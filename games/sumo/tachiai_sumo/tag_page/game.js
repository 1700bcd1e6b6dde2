// Tag Sumo: Sumo's board and words, with a corner for each side.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { board } from "/static/games/sumo/board.js";
import sumo from "/static/games/sumo/game.js";
import { ring } from "/static/games/sumo/ring.js";
import { cornerHand, cornerLine, lineup, tagButton, waiting } from "./corner.js";

const RULES = ["sides", "ring", "tag", "duty"];

/** @type {SumoAdditions} */
const ADDITIONS = { underScore: cornerLine, underHand: cornerHand, answer: tagButton };

function emblem() {
  return h(".emblem.tag-emblem", { "aria-hidden": true }, ring(0), ring(0, null, [2, 3]));
}

/** @param {SumoRuleset} ruleset */
function guide(ruleset) {
  return [
    RULES.map((rule) => h("p", t(`sumo-tag.rules.tag.${rule}`))),
    h("p.note", t("sumo-tag.rules.tag.ours")),
    h("h3", t("sumo-tag.as_for_two")),
    sumo.guide(ruleset),
  ];
}

/** @type {Game["narrate"]} */
function narrate(event, story) {
  if (event.type !== "tagged") return sumo.narrate(event, story);
  const { names } = story;
  return t("sumo-tag.event.tagged", { name: names[event.seat], partner: names[event.partner] });
}

/** @type {Game["explain"]} */
function explain(rule, action, view, ruleset) {
  if (rule === "cannot_tag") return t("sumo-tag.rule.cannot_tag");
  return sumo.explain(rule, action, view, ruleset);
}

export default {
  ...sumo,
  emblem,
  guide,
  lesson: () => import("./lesson/script.js"),
  board: (/** @type {Json} */ ruleset) => board(ruleset, ADDITIONS),
  lineup,
  waiting,
  narrate,
  explain,
  lab: {
    ...sumo.lab,
    metrics: {
      ...sumo.lab.metrics,
      opener_decision_rate: "share",
      seats_per_bout: "amount",
      tags_per_bout: "amount",
    },
    headline: [...sumo.lab.headline, "seats_per_bout"],
  },
};
