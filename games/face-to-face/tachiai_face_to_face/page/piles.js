// The piles. Which way one runs shows four times over: in its outline, arrow, word and colour.

import { marked, markLabels } from "/static/boards/marks.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { icon } from "/static/ui/icons.js";

const OUTLINES = {
  up: "M50 3 97 29V109a8 8 0 0 1-8 8H11a8 8 0 0 1-8-8V29Z",
  down: "M50 117 97 91V11a8 8 0 0 0-8-8H11a8 8 0 0 0-8 8V91Z",
};

/** An action names a pile from its player's side: `own_up`, `opponent_down`. */
export function pileName(owner, direction, seat) {
  return `${owner === seat ? "own" : "opponent"}_${direction}`;
}

export function target(pile, seat) {
  const [whose, direction] = pile.split("_");
  return { owner: whose === "own" ? seat : 1 - seat, direction };
}

export function pileFace(direction, top) {
  return h(
    `span.pile-face.${direction}`,
    h(
      "svg.outline",
      { viewBox: "0 0 100 120", "aria-hidden": true },
      h("path", { d: OUTLINES[direction] }),
    ),
    icon(direction),
    h("span.top", { key: `top-${top}` }, top),
    h("span.way", t(`face-to-face.way.${direction}`)),
  );
}

/** `offer` is what the picked card would be here: "play", "ten_back", "help", or null. */
export function pile({ name, label, direction, top, offer, fresh, place, marks, reads }) {
  const tag = offer && t(`face-to-face.offer.${offer}`);
  return h(
    ".pile-place",
    h(
      "button.pile",
      {
        type: "button",
        "data-pile": name,
        "data-offer": offer,
        "aria-label": [`${label}: ${top}`, tag].filter(Boolean).join(", "),
        "aria-disabled": !place,
        tabindex: place ? 0 : -1,
        onclick: place,
        ...reads,
        ...marked(marks.map(({ kind }) => kind).filter((kind) => kind === "hint")),
      },
      pileFace(direction, top),
      tag && h("span.offer", tag),
    ),
    ["played", "better"].map((side) =>
      h(
        `.pile-marks.${side}`,
        marks.map(({ kind, action }) => kind === side && markLabels([kind], action.card)),
      ),
    ),
    h(
      "ol.fresh",
      { "aria-label": fresh.length ? t("face-to-face.just_played") : null },
      fresh.map(({ card, pending, place: side }) =>
        h(`li.${side}`, { key: `${side}-${card}`, class: { pending } }, card),
      ),
    ),
  );
}
