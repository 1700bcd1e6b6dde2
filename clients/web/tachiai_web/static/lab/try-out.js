// Lets the designer play one of the lab's rulesets, against a bot or a friend.

import { t, tOr } from "../core/language.js";
import { menu } from "../ui/controls.js";
import { botButtons, inviteButton } from "../ui/starting.js";

// New cards take reading.
const UNHURRIED = { initial: 3600, increment: 30 };

/** Gives a view of the controls, for any list of `{ name, ruleset }`. */
export function tryOut(api, game, bots) {
  let chosen = null;
  return (rulesets) => {
    const names = rulesets.map(({ name }) => name);
    const index = Math.max(0, names.indexOf(chosen));
    const terms = { game: game.id, ruleset: rulesets[index].ruleset, clock: UNHURRIED };
    const options = names.map((name) => [name, rulesetTitle(game, name, names[0])]);
    return [
      menu(t("lab.ruleset"), options, names[index], (name) => (chosen = name)),
      botButtons(api, bots, terms),
      inviteButton(api, terms),
    ];
  };
}

/** Beside "cards", "cards+overtime" reads as its proposal alone. */
export function rulesetTitle(game, name, first) {
  if (name === first) return t("lab.unchanged");
  if (!name.startsWith(`${first}+`)) return name;
  const variants = name.slice(first.length + 1).split("+");
  return variants.map((variant) => tOr(variant, `${game.id}.variant.${variant}`)).join(" + ");
}
