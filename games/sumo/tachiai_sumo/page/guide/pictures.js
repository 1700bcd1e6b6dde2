// The rules' pictures. They are the board's own pieces, and every example is a card of the ruleset.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { icon } from "/static/ui/icons.js";
import { cardFace, movesOf, smallCard, suit } from "../cards.js";
import { effectOf } from "../effects.js";
import { placeOf, ring } from "../ring.js";
import { push, SYMBOLS, symbol } from "../symbols.js";

/** @typedef {SumoEntry & { name: string, colour: string, copies: number }} Move */

/** @type {Record<string, (attack: Move, answer: Move) => boolean>} */
const ANSWERS = {
  colour: (attack, answer) => attack.colour === answer.colour && attack.name !== answer.name,
  name: (attack, answer) => attack.colour !== answer.colour && attack.name === answer.name,
  neither: (attack, answer) => attack.colour !== answer.colour && attack.name !== answer.name,
};

export function pushPicture() {
  const place = (/** @type {number} */ steps) =>
    h(
      "li",
      h("span", { "aria-hidden": true }, ring(steps, null)),
      t(`sumo.guide.${placeOf(steps)}`),
    );
  return h("ol.push-picture", [0, 1, 2].map(place));
}

/**
 * One attack, and an example of each kind of answer that the ruleset has to it.
 * @param {SumoRuleset} ruleset
 */
export function parryPicture(ruleset) {
  /** @type {Move[]} */
  const moves = movesOf(ruleset);
  const plain = moves.filter(({ colour }) => colour !== "wild");
  const attack = plain.find((move) => plain.some((it) => ANSWERS.name(move, it))) ?? plain[0];
  if (!attack) return null;
  const [colour, name, neither] = Object.values(ANSWERS).map((fits) =>
    plain.find((answer) => fits(attack, answer)),
  );
  const wild = moves.find((move) => move.colour === "wild");
  const rows = Object.entries({ colour, name, wild, neither }).map(
    ([why, answer]) =>
      answer &&
      h(
        "li",
        { "data-answer": why },
        icon(why === "neither" ? "close" : "check"),
        smallCard(answer),
        " ",
        t(`sumo.guide.parry.${why}`),
      ),
  );
  if (!rows.some(Boolean)) return null;
  return h(
    ".parry-picture",
    h(".against", t("sumo.guide.against"), " ", smallCard(attack)),
    h("ul", rows),
  );
}

/** What each picture in the rows under the ring means. */
export function symbolKey() {
  const names = /** @type {(keyof typeof SYMBOLS)[]} */ (Object.keys(SYMBOLS));
  /** @type {(name: string, picture: Drawn) => Drawn} */
  const entry = (name, picture) =>
    h("li", h("span", { "aria-hidden": true }, picture), t(`sumo.symbol.${name}`));
  return h(
    "ul.symbol-key",
    entry("push", push(0, 1)),
    // In a row, a tag has its word beside it.
    names.filter((name) => name !== "tag").map((name) => entry(name, symbol(name))),
  );
}

/**
 * A move, with what each of its parts means.
 * @param {SumoRuleset} ruleset
 */
export function movePicture(ruleset) {
  /** @type {Move[]} */
  const moves = movesOf(ruleset);
  const plain = effectOf({ impetus: 1, effect: {} });
  const move = moves.find((each) => effectOf(each) !== plain) ?? moves[0];
  const colours = [...new Set(moves.map(({ colour }) => colour))];
  return h(
    ".card-picture",
    cardFace(move),
    h(
      "ul",
      h("li", colours.map(suit), " ", t("sumo.guide.colour")),
      h("li", t("sumo.guide.impetus")),
      h("li", t("sumo.guide.name")),
    ),
  );
}

/**
 * @param {SumoEntry} extra
 * @param {Drawn} rule
 */
export function extraPicture(extra, rule) {
  return h(".card-picture", cardFace(extra), rule);
}
