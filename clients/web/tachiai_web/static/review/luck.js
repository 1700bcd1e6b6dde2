// How much of a seat's result was play, and how much was luck.

import { h } from "../core/dom.js";
import { signed, t } from "../core/language.js";

/** A part smaller than this, in chance of winning, decided nothing. */
const SLIGHT = 0.05;

/**
 * @param {ReviewedSeat} seat
 * @param {string} name
 */
export function luckAndPlay({ play, luck, leaving }, name) {
  const parts = Object.entries({ play, luck, ...(leaving ? { leaving } : {}) });
  const widest = Math.max(0.5, ...parts.map(([, share]) => Math.abs(share)));
  const tone = (/** @type {number} */ share) =>
    Math.abs(share) < SLIGHT ? "even" : share > 0 ? "better" : "worse";
  return h(
    "section.review-luck",
    h("h2.label", t("review.luck_and_play")),
    h("p", t(`review.play.${tone(play)}`, { name }), " ", t(`review.luck.${tone(luck)}`, { name })),
    h(
      "dl",
      parts.map(([part, share]) => [
        h("dt", t(`review.part.${part}`)),
        h(
          "dd",
          h("span", h("i", { class: { below: share < 0 }, style: { "--share": share / widest } })),
          h("b", signed(100 * share)),
        ),
      ]),
    ),
    h("p.note", t("review.parts_hint"), " ", t("review.fairly", { name })),
  );
}
