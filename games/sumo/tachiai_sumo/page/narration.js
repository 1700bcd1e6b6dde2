// Sumo's events and refusals, worded from their data.

import { listOf, tOr } from "/static/core/language.js";
import { cardOf, titleOf } from "./cards.js";
import { briefOf } from "./effects.js";
import { placeInWords, placeOf } from "./ring.js";
import { partiesTo, wrestlersAt } from "./wrestlers.js";

export function narrate(event, { names, ruleset, history }) {
  const title = (id) => titleOf(cardOf(ruleset, id));
  const wrestlers = wrestlersAt(event, history);
  const parties = partiesTo(event.seat, names, wrestlers);
  const say = (key, more) =>
    tOr(null, `sumo.event.${key}`, {
      ...event,
      ...parties,
      card: event.card && title(event.card),
      cards: event.cards && listOf(event.cards.map(title)),
      effect: event.card && briefOf(cardOf(ruleset, event.card), parties),
      ...more,
    });
  switch (event.type) {
    case "extra_drawn":
      if (event.seat === null) return say("extra_drawn.external");
      return say(event.card ? `extra_drawn.${event.kind}` : "extra_drawn.hidden");
    case "hit":
      return say(`hit.${placeOf(event.ring)}`);
    case "pushed":
      return say(event.by > 0 ? "pushed" : "stepped_back", {
        count: Math.abs(event.by),
        place: placeInWords(event.ring, names, wrestlers),
      });
    case "passed":
      return say(`passed.${event.phase}`);
    case "reputation_changed":
      return say(event.by > 0 ? "gained" : "lost", { count: Math.abs(event.by) });
    case "bout_ended":
      return say(`bout_ended.${event.outcome}`, { winner: names[event.winner] });
    default:
      return say(event.type);
  }
}

export function explain(rule, action, view, ruleset) {
  const title = (id) => id && titleOf(cardOf(ruleset, id));
  const values = {
    card: title(action.card),
    attack: title(view.attack),
    count: view.exchange_limit,
  };
  const wild = view.attack && cardOf(ruleset, view.attack).colour === "wild";
  const general = tOr(null, `sumo.rule.${rule}`, values);
  return tOr(
    general,
    `sumo.rule.${rule}.${rule === "does_not_parry" && wild ? "wild" : action.type}`,
    values,
  );
}
