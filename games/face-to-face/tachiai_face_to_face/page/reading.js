// What a long press says of a card: the piles on which it can go.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { readable } from "/static/core/long-press.js";
import { showDialog } from "/static/ui/dialog.js";
import { pileFace } from "./piles.js";

const [LOWEST, HIGHEST] = [1, 60];

/** Returns the properties of an element that shows this card. @param {number} card */
export function readsCard(card) {
  /** @type {(direction: string, tenBack: number) => Drawn} */
  const onPile = (direction, tenBack) =>
    h(
      ".f2f-lesson",
      pileFace(direction, card),
      h(
        "p",
        t(`face-to-face.read.${direction}`, { card }),
        " ",
        tenBack > LOWEST && tenBack < HIGHEST && t("face-to-face.read.ten_back", { top: tenBack }),
      ),
    );
  const content = () => [onPile("up", card + 10), onPile("down", card - 10)];
  const title = t("face-to-face.read.card", { card });
  return readable(() => showDialog(title, content, { isGlance: true }));
}

/**
 * Returns the properties of an element that shows this pile.
 * @param {string} label
 * @param {string} direction
 * @param {number} top
 */
export function readsPile(label, direction, top) {
  const content = () =>
    h(".f2f-lesson", pileFace(direction, top), h("p", t(`face-to-face.guide.${direction}`)));
  return readable(() => showDialog(label, content, { isGlance: true }));
}
