// Every card of a ruleset, as a table.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { table } from "/static/ui/controls.js";
import { flavourOf, nameOf, suit } from "./cards.js";
import { effectOf } from "./effects.js";

export function cardList({ moves, extras }) {
  const name = (card, below) => [h("bdi", nameOf(card)), h("span.note.sort", below)];
  const colour = (each) => h("span", suit(each), t(`sumo.colour.${each}`));
  const rows = [
    ...moves.map((move) => [
      name(move, move.colours.map(colour)),
      move.copies * move.colours.length,
      [t("sumo.impetus"), ` ${move.impetus}. `, effectOf(move), flavourOf(move)],
    ]),
    ...extras.map((extra) => [
      name(extra, t(`sumo.kind.${extra.kind}`)),
      extra.copies,
      [effectOf(extra), flavourOf(extra)],
    ]),
  ];
  const headings = [t("sumo.list.card"), t("sumo.list.copies"), t("sumo.list.effect")];
  return table(t("all_cards"), headings, rows, "card-list");
}
