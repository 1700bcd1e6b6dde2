// Sumo!, as games/registry.js describes a game.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { board } from "./board.js";
import { cardList } from "./card-list.js";
import { explain, narrate } from "./narration.js";
import { ring } from "./ring.js";

const OPTIONS = ["keep_stratagems", "external_judge", "edge_loses", "overtime"];

const metrics = {
  drawn_bout_rate: "share",
  one_shot_rate: "share",
  bouts_per_game: "amount",
  attacks_growth: "amount",
  comeback_rate: "share",
  skill_gap: "share",
};

function emblem() {
  return h(".emblem", { "aria-hidden": true }, ring(0));
}

function guide(ruleset) {
  const { target, bout_reward: reward, overtime } = ruleset;
  const options = OPTIONS.filter((option) => ruleset[option]);
  return [
    h("p", t("sumo.guide.aim", { target, reward })),
    h("p", t("sumo.guide.attack")),
    h("p", t("sumo.guide.parry")),
    h("p", t("sumo.guide.extras")),
    h("p", t("sumo.guide.draw")),
    options.map((option) => h("p.callout", t(`sumo.option.${option}`, { count: overtime }))),
    h("details", h("summary", t("all_cards")), cardList(ruleset)),
    h("p.note", t("sumo.guide.credit")),
  ];
}

function scene(view, event) {
  const show = (changes, seconds) => ({ view: { ...view, ...changes }, seconds });
  switch (event.type) {
    case "bout_started":
      return show({ bout: event.bout, ring: 0, judges: [] }, 0.3);
    case "attacked":
      return show({ attack: event.card, players: without(view, event) }, 0.6);
    case "parried":
      return show({ attack: null, players: without(view, event) }, 0.7);
    case "hit":
      return show({ attack: null, ring: event.ring }, 0.7);
    case "stratagem_played":
      return show({}, 0.8);
    case "bout_ended":
      return show({ attack: null }, 1.5);
    default:
      return null;
  }
}

function without({ players }, { seat, card }) {
  const { hand, hand_count: count } = players[seat];
  const left = hand && hand.filter((_, index) => index !== hand.indexOf(card));
  return players.with(seat, { ...players[seat], hand: left, hand_count: count - 1 });
}

export default { id: "sumo", emblem, guide, board, scene, narrate, explain, cardList, metrics };
