// Tag Sumo: Sumo's board and words, with a corner for each side.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { board } from "../sumo/board.js";
import sumo from "../sumo/game.js";
import { ring } from "../sumo/ring.js";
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
  id: "sumo-tag",
  seats: 4,
  ranked: false,
  emblem,
  guide,
  board: (/** @type {Json} */ ruleset) => board(ruleset, ADDITIONS),
  lineup,
  waiting,
  narrate,
  explain,
  metrics: { ...sumo.metrics, seats_per_bout: "amount" },
};
