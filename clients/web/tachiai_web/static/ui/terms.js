// The terms of a match, a ticket or a challenge, in a line.

import { rulesetTitle } from "../boards/names.js";
import { number, t, tOr } from "../core/language.js";

export function termsOf(terms) {
  const { game, rated, clock, ruleset = "standard", from } = terms;
  const name = terms.ruleset_name ?? (typeof ruleset === "string" ? ruleset : ruleset.name);
  return [
    t(from ? "terms.taken_up" : rated ? "terms.rated" : "terms.unrated"),
    clockName(clock),
    ruleset !== "standard" && rulesName(game, name),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The server says "custom" where it gives no name. */
function rulesName(id, name = "custom") {
  if (name === "custom") return t("terms.custom");
  return t("terms.ruleset", { name: rulesetTitle({ id }, name) });
}

function clockName(clock) {
  if (typeof clock === "string") return tOr(clock, `clock.${clock}`);
  // It stays on one line.
  return `${duration(clock.initial)} + ${duration(clock.increment)}`.replaceAll(" ", "\u00a0");
}

/** 15 is "15 s", 90 is "1 min 30 s", and 600 is "10 min". */
export function duration(total) {
  const [minutes, seconds] = [Math.floor(total / 60), total % 60];
  return [
    minutes > 0 && t("duration.minutes", { minutes: number(minutes) }),
    (seconds > 0 || !minutes) && t("duration.seconds", { seconds: number(seconds) }),
  ]
    .filter(Boolean)
    .join(" ");
}
