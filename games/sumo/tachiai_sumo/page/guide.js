// How to play under one ruleset: the rules that a player on the page needs, and every card.

import { rulesetTitle } from "/static/boards/names.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { cardList } from "./card-list.js";
import { byBout } from "./effects.js";

/** @type {(keyof SumoRuleset)[]} */
const OPTIONS = ["keep_stratagems", "external_judge", "edge_loses", "overtime"];

/** @param {SumoRuleset} ruleset */
export function guide(ruleset) {
  const { name, target, overtime, moves, extras } = ruleset;
  const numbers = {
    bout_reward: byBout(ruleset.bout_reward),
    deal: byBout(ruleset.deal),
    hand_limit: byBout(ruleset.hand_limit),
  };
  /** @param {unknown[]} keys Those that are not text are left out. */
  const told = (...keys) =>
    keys
      .filter((key) => typeof key === "string")
      .map((key) => t(`sumo.rules.${key}`, { ...numbers, target, count: overtime }))
      .join(" ");
  const kinds = ["preparation", "judge", "stratagem"].filter((kind) =>
    extras.some((extra) => extra.kind === kind),
  );
  const cards = [...moves, ...extras];
  const clauses = cards.some((card) => card.clauses);
  const paragraphs = [
    told("aim"),
    told("deal", Object.values(numbers).join().includes("/") && "by_bout"),
    told(kinds.length > 0 && "draw_extra", ...kinds),
    told("attack"),
    told("parry", "wild"),
    told(clauses && "clauses", (clauses || cards.some((card) => card.effect.push)) && "push"),
    told("drawn", !overtime && "offer", !overtime && ruleset.edge_loses && "offer_at_centre"),
  ];
  return [
    name !== "standard" && h("p.label", h("bdi", rulesetTitle({ id: "sumo" }, name))),
    paragraphs.filter(Boolean).map((text) => h("p", text)),
    OPTIONS.filter((option) => ruleset[option]).map((option) => h("p.callout", told(option))),
    h("details", h("summary", t("all_cards")), cardList(ruleset)),
    h("p.note", t("sumo.credit")),
  ];
}
