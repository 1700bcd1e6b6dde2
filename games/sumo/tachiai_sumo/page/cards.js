// A ruleset's cards, drawn and worded from their data alone.

import { h } from "/static/core/dom.js";
import { t, tOr } from "/static/core/language.js";
import { readable } from "/static/core/long-press.js";
import { showDialog } from "/static/ui/dialog.js";
import { briefOf, effectOf } from "./effects.js";

const SUITS = {
  red: "M8 1.5 15 14H1Z",
  blue: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13Z",
  green: "M2 2h12v12H2Z",
  wild: "m8 0 2.3 5.7L16 8l-5.7 2.3L8 16l-2.3-5.7L0 8l5.7-2.3Z",
};

const catalogues = new WeakMap();

/** The card with this id, as `{ name, kind, effect }`, and a move's `colour` and `impetus`. */
export function cardOf(ruleset, id) {
  if (!catalogues.has(ruleset)) {
    const moves = movesOf(ruleset).map((move) => [`${move.colour}-${idOf(move)}`, move]);
    const extras = ruleset.extras.map((extra) => [idOf(extra), extra]);
    catalogues.set(ruleset, new Map([...moves, ...extras]));
  }
  return catalogues.get(ruleset).get(id) ?? { name: id, kind: "move", effect: {} };
}

/** Returns each move once in each of its colours. */
export function movesOf({ moves }) {
  return moves.flatMap((move) => move.colours.map((colour) => ({ ...move, colour, kind: "move" })));
}

function idOf(entry) {
  return entry.id ?? entry.name;
}

/** The standard extras have names in each language. Any other is as its designer wrote it. */
export function nameOf(card) {
  return tOr(card.name, `sumo.card.${card.name}`);
}

export function titleOf(card) {
  if (!card.colour) return nameOf(card);
  return t("sumo.move_title", { name: nameOf(card), colour: t(`sumo.colour.${card.colour}`) });
}

/** A colour is always shown with its shape. */
export function suit(colour) {
  const shape = h("path", { d: SUITS[colour] });
  return h(`svg.suit.${colour}`, { viewBox: "0 0 16 16", "aria-hidden": true }, shape);
}

/** Without `parties`, it is worded for the player who holds it. */
export function cardFace(card, parties) {
  const { colour, kind, impetus } = card;
  const force = [h("span.unseen", t("sumo.impetus"), " "), h("b", impetus), chevrons(impetus), " "];
  return h(
    `span.sumo-card.${colour ?? kind}`,
    reads(card),
    colour && suit(colour),
    h("span.kind", t(colour ? `sumo.colour.${colour}` : `sumo.kind.${kind}`), " "),
    h("bdi.name", nameOf(card)),
    " ",
    impetus && h("span.impetus", force),
    h("span.effect", briefOf(card, parties), flavourOf(card)),
  );
}

/** Draws only a card's band, to stand in a row. A card that has no name is face down. */
export function smallCard(card) {
  const { colour, kind, name } = card;
  return h(
    `span.small-card.${colour ?? kind}`,
    name ? reads(card) : {},
    colour && [suit(colour), h("span.unseen", t(`sumo.colour.${colour}`), " ")],
    h("bdi", name ? nameOf(card) : t(`sumo.kind.${kind}`)),
  );
}

/** Returns the properties of an element that shows this card, which a long press then reads out. */
function reads(card) {
  const { colour, kind, impetus } = card;
  const rules = colour
    ? [
        t("sumo.read.impetus", { count: impetus }),
        t(colour === "wild" ? "sumo.read.parried.wild" : "sumo.read.parried", {
          colour: t(`sumo.colour.${colour}`),
          name: nameOf(card),
        }),
      ]
    : [t(`sumo.read.${kind}`)];
  const content = () =>
    h(
      ".card-reading",
      h("div", { inert: true }, cardFace(card)),
      h("div", h("p", h("b", effectOf(card)), flavourOf(card)), rules.map((rule) => h("p", rule))),
    );
  return readable(() => showDialog(h("bdi.card-title", titleOf(card)), content, { isGlance: true }));
}

/** Gives the designer's own words, if any, set apart so that nobody takes them for a rule. */
export function flavourOf({ flavour }) {
  return flavour && [" ", h("q.flavour", { title: flavour }, h("bdi", flavour))];
}

function chevrons(count) {
  const d = Array.from({ length: count }, (_, index) => `M${2 + index * 6} 2l4 4-4 4`).join("");
  return h("svg", { viewBox: "0 0 20 12", "aria-hidden": true }, h("path", { d }));
}

export function chip(card, copies = 1) {
  return h(
    "li.chip",
    reads(card),
    card.colour && suit(card.colour),
    h("bdi", titleOf(card)),
    copies > 1 && h("span.note", `×${copies}`),
  );
}
