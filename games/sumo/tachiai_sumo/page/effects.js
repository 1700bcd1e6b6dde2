// What a card does, in words. words/cards.py words cards the same way.

import { t, tOr } from "/static/core/language.js";

// A longer list by bout that grows evenly is shortened.
const LONGEST_SERIES = 5;

/**
 * @typedef {object} Voice
 * @property {(key: string, values?: object) => string} say
 * @property {(sentences: string[]) => string} join For what follows a clause's colon.
 */

/** @type {Voice} */
const IN_FULL = {
  say: (key, values) => t(`sumo.${key}`, values),
  join: (told) => `${told.map((each) => each[0].toLowerCase() + each.slice(1, -1)).join("; ")}.`,
};

/**
 * A number, or a list by bout: 4/5/6, or 0/1/2/…/9.
 * @param {number | number[]} value
 */
export function byBout(value) {
  const numbers = [value].flat();
  while (numbers.length > 1 && numbers.at(-1) === numbers.at(-2)) numbers.pop();
  const steps = new Set(numbers.slice(1).map((number, index) => number - numbers[index]));
  const even = numbers.length > LONGEST_SERIES && steps.size === 1;
  return (even ? [...numbers.slice(0, 3), "…", numbers.at(-1)] : numbers).join("/");
}

/**
 * The card's effect and clauses, without a move's impetus.
 * @param {SumoEntry} card
 */
export function effectOf(card) {
  const isMove = card.impetus !== undefined;
  return worded(card, IN_FULL) || t(isMove ? "sumo.no_other_effect" : "sumo.effect.none");
}

/**
 * The same in few words, to fit a card on a phone. With `parties` it names who plays the card and
 * who suffers it, where the full text would say "you" and "your opponent".
 * @param {SumoEntry} card
 * @param {{ name: string, other: string }} [parties]
 */
export function briefOf(card, parties) {
  /** @type {Voice["say"]} */
  const say = (key, values) => {
    const full = IN_FULL.say(key, values);
    if (!parties && !key.startsWith("effect.")) return full;
    return tOr(full, `sumo.brief.${key}`, { other: t("sumo.rival"), ...parties, ...values });
  };
  return worded(card, { say, join: (told) => told.join(" ") });
}

/**
 * @param {SumoEntry} card
 * @param {Voice} voice
 */
function worded({ impetus, effect, clauses = [] }, voice) {
  const isMove = impetus !== undefined;
  const conditional = clauses.flatMap((each) => clause(each, isMove, voice));
  return [...sentences(effect, isMove, voice), ...conditional].join(" ");
}

/**
 * @param {SumoClause} clause
 * @param {boolean} isMove
 * @param {Voice} voice
 */
function clause({ on = "hit", if: condition, effect }, isMove, voice) {
  const { say, join } = voice;
  const told = sentences(effect, isMove && on === "hit", voice);
  const when = [isMove && say(`on.${on}.about`), condition && say(`if.${condition}.about`)];
  const start = when.filter(Boolean).join(", ");
  if (!start || !told.length) return told;
  return [`${start[0].toUpperCase()}${start.slice(1)}: ${join(told)}`];
}

/**
 * The server gives an effect's parts in the order in which they apply.
 * @param {SumoEffect} effect
 * @param {boolean} afterImpetus
 * @param {Voice} voice
 */
function sentences(effect, afterImpetus, voice) {
  return Object.entries(effect)
    .map(([part, value]) => sentence(part, value, afterImpetus, voice))
    .filter(Boolean);
}

/**
 * @param {string} part
 * @param {SumoEffect[string]} value
 * @param {boolean} afterImpetus
 * @param {Voice} voice
 * @returns {string}
 */
function sentence(part, value, afterImpetus, { say }) {
  if (part === "bonus") {
    const count = byBout(/** @type {number | number[]} */ (value));
    const key = count.includes("/") ? "effect.bonus.by_bout" : "effect.bonus";
    return count === "0" ? "" : say(key, { count });
  }
  if (Array.isArray(value)) {
    const names = part === "ban" ? value : value.map((colour) => t(`sumo.colour.${colour}`));
    return names.length ? say(`effect.${part}`, { names: names.join(t("sumo.or")) }) : "";
  }
  const count = Number(value);
  if (!count) return part === "withdraw" ? say("effect.withdraw.free") : "";
  if (count < 0) return say(`effect.${part}.negative`, { count: -count });
  if (part === "push" && afterImpetus) return say("effect.push.more", { count });
  return say(`effect.${part}`, { count });
}
