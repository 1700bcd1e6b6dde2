// The choices that a review or a lesson points out on the board.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { icon } from "../ui/icons.js";

const ICONS = { played: "close", better: "check" };

/**
 * Returns the kinds of the table's marks whose action fits.
 * @param {Table} table
 * @param {(action: Json) => unknown} fits
 */
export function marksOn({ marks = [] }, fits) {
  return [...new Set(marks.filter(({ action }) => fits(action)).map(({ kind }) => kind))];
}

/** Returns the properties that outline a card, a pile or a button. @param {Mark["kind"][]} kinds */
export function marked(kinds) {
  return { "data-marks": kinds.join(" ") || null };
}

/**
 * Draws a label for each mark but a hint. `text` replaces its word, for those who see it.
 * @param {Mark["kind"][]} kinds
 * @param {Drawn} [text]
 */
export function markLabels(kinds, text) {
  return kinds.map(
    (kind) =>
      kind !== "hint" &&
      h(
        `span.mark.${kind}`,
        text && icon(ICONS[kind]),
        h("span", { class: { unseen: text } }, " ", t(`mark.${kind}`), " "),
        text,
      ),
  );
}
