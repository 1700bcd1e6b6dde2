// A ruleset's cards, drawn and worded from their data alone.

import { h } from "../../core/dom.js";
import { listOf, t, tOr } from "../../core/language.js";

// The order in which the parts of an effect apply.
const PARTS = [
  "draw",
  "discard",
  "peek",
  "reputation",
  "again",
  "exchange",
  "steal",
  "withdraw",
  "ban",
  "ban_stratagems",
  "bonus",
  "deal",
];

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
    const moves = ruleset.moves.flatMap((move) =>
      move.colours.map((colour) => [`${colour}-${idOf(move)}`, { ...move, colour, kind: "move" }]),
    );
    const extras = ruleset.extras.map((extra) => [idOf(extra), extra]);
    catalogues.set(ruleset, new Map([...moves, ...extras]));
  }
  return catalogues.get(ruleset).get(id) ?? { name: id, kind: "move", effect: {} };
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

export function effectOf({ effect = {} }) {
  const present = PARTS.filter((part) => (part === "withdraw" ? part in effect : effect[part]));
  return present.map((part) => wordPart(part, effect[part])).join(" ") || t("sumo.effect.none");
}

function wordPart(part, value) {
  if (part === "ban") return t("sumo.effect.ban", { names: listOf(value) });
  if (part === "withdraw" && !value) return t("sumo.effect.withdraw_free");
  if (part === "reputation" && value < 0) return t("sumo.effect.disgrace", { count: -value });
  return t(`sumo.effect.${part}`, { count: Number(value) });
}

/** A colour is always shown with its shape. */
export function suit(colour) {
  const shape = h("path", { d: SUITS[colour] });
  return h(`svg.suit.${colour}`, { viewBox: "0 0 16 16", "aria-hidden": true }, shape);
}

export function cardFace(card) {
  const { colour, kind, impetus } = card;
  return h(
    `span.sumo-card.${colour ?? kind}`,
    h(
      "span.band",
      colour && suit(colour),
      t(colour ? `sumo.colour.${colour}` : `sumo.kind.${kind}`),
      " ",
    ),
    h("bdi.name", nameOf(card)),
    " ",
    impetus && h("span.impetus", t("sumo.impetus"), " ", h("b", impetus), chevrons(impetus), " "),
    h("span.effect", effectOf(card)),
  );
}

function chevrons(count) {
  const d = Array.from({ length: count }, (_, index) => `M${2 + index * 6} 2l4 4-4 4`).join("");
  return h("svg", { viewBox: "0 0 20 12", "aria-hidden": true }, h("path", { d }));
}

export function chip(card, copies = 1) {
  return h(
    "li.chip",
    { title: effectOf(card) },
    card.colour && suit(card.colour),
    h("bdi", titleOf(card)),
    copies > 1 && h("span.note", `×${copies}`),
  );
}
