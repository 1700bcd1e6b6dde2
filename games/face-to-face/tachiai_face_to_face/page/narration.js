// Face to Face's events and refusals, worded from their data.

import { listOf, t, tOr } from "/static/core/language.js";
import { target } from "./piles.js";

export function narrate(event, { names }) {
  const values = { ...event, name: names[event.seat], other: names[1 - event.seat] };
  switch (event.type) {
    case "game_started":
      return t("face-to-face.event.game_started", values);
    case "played": {
      const play = t(`face-to-face.event.played.${event.pile}`, values);
      return event.ten_back ? `${play} ${t("face-to-face.event.ten_back")}` : play;
    }
    case "drew":
      if (!event.count) return t("face-to-face.event.drew_nothing", values);
      if (!event.cards) return t("face-to-face.event.drew", values);
      return t("face-to-face.event.drew_cards", { ...values, cards: listOf(event.cards) });
    default:
      return null;
  }
}

export function explain(rule, { card, pile }, view) {
  if (!pile) return tOr(null, `face-to-face.rule.${rule}`);
  const { owner, direction } = target(pile, view.seat);
  const values = { card, top: view.players[owner][direction] };
  const general = tOr(null, `face-to-face.rule.${rule}`, values);
  return tOr(general, `face-to-face.rule.${rule}.${direction}`, values);
}
