// The terms of a match, a ticket or a challenge, in a line.

import { number, t, tOr } from "../core/language.js";

export function termsOf(terms) {
  const { rated, clock, ruleset = "standard", from } = terms;
  const rules = typeof ruleset === "string" ? ruleset : ruleset.name;
  return [
    t(from ? "terms.taken_up" : rated ? "terms.rated" : "terms.unrated"),
    clockName(clock),
    ruleset !== "standard" && t("terms.ruleset", { name: rules }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function clockName(clock) {
  if (typeof clock === "string") return tOr(clock, `clock.${clock}`);
  const minutes = number(clock.initial / 60, { maximumFractionDigits: 1 });
  return t("clock.custom", { minutes, seconds: number(clock.increment) });
}
