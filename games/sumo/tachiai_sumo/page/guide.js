// How to play under one ruleset: in pictures what a player needs at once, and the rest folded away.

import { rulesetTitle } from "/static/boards/names.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { cardList } from "./card-list.js";
import { byBout } from "./effects.js";
import {
  extraPicture,
  movePicture,
  parryPicture,
  pushPicture,
  symbolKey,
} from "./guide/pictures.js";

/** @type {(keyof SumoRuleset)[]} */
const OPTIONS = ["keep_stratagems", "external_judge", "edge_loses", "overtime"];
const KINDS = ["preparation", "judge", "stratagem"];

/** @param {SumoRuleset} ruleset */
export function guide(ruleset) {
  const { name, target, overtime, moves, extras } = ruleset;
  const numbers = {
    bout_reward: byBout(ruleset.bout_reward),
    deal: byBout(ruleset.deal),
    hand_limit: byBout(ruleset.hand_limit),
  };
  /** @param {unknown[]} keys Those that are not text are left out. */
  const told = (...keys) => {
    const sentences = keys
      .filter((key) => typeof key === "string")
      .map((key) => t(`sumo.rules.${key}`, { ...numbers, target, count: overtime }));
    return sentences.length > 0 && h("p", sentences.join(" "));
  };
  const varies = (/** @type {string} */ text) => text.includes("/") && "by_bout";
  const examples = KINDS.flatMap((kind) => extras.find((extra) => extra.kind === kind) ?? []);
  const drawsExtra = extras.some(({ kind }) => kind !== "judge" || !ruleset.external_judge);
  const cards = [...moves, ...extras];
  const clauses = cards.some((card) => card.clauses);
  const pushes = clauses || cards.some((card) => card.effect.push);
  return h(
    ".sumo-guide",
    name !== "standard" && h("p.label", h("bdi", rulesetTitle({ id: "sumo" }, name))),
    told("aim", varies(numbers.bout_reward)),
    pushPicture(),
    h("p", t("sumo.guide.attack")),
    movePicture(ruleset),
    told("parry"),
    parryPicture(ruleset),
    OPTIONS.filter((option) => ruleset[option]).map((option) => h(".callout", told(option))),
    h(
      ".folds",
      fold(t("sumo.guide.bout"), [
        told(
          "starter",
          "deal",
          varies(numbers.deal + numbers.hand_limit),
          drawsExtra && "draw_extra",
        ),
        told("duty"),
        told("drawn", !overtime && "offer", !overtime && ruleset.edge_loses && "offer_at_centre"),
      ]),
      examples.length > 0 &&
        fold(
          t("sumo.heading.extras"),
          examples.map((extra) => extraPicture(extra, told(extra.kind))),
        ),
      extras.some(({ kind }) => kind === "stratagem") &&
        fold(t("sumo.guide.question"), [told("stratagem", "stratagem_timing"), question()]),
      pushes && fold(t("sumo.heading.clauses"), told(clauses && "clauses", "push")),
      fold(t("sumo.guide.symbols"), [h("p", t("sumo.guide.rows")), symbolKey()]),
      fold(t("all_cards"), cardList(ruleset)),
    ),
    h("p.note", t("sumo.credit")),
  );
}

/**
 * @param {string} heading
 * @param {Drawn} content
 */
function fold(heading, content) {
  return h("details", h("summary", heading), content);
}

function question() {
  return [
    h("p", t("sumo.guide.question.why")),
    h(
      "dl.answers-picture",
      h("dt", t("sumo.do.pass.interrupt")),
      h("dd", t("sumo.guide.question.pass")),
      h("dt.switch", t("sumo.do.hush")),
      h("dd", t("sumo.guide.question.hush", { again: t("sumo.do.ask_again") })),
    ),
  ];
}
