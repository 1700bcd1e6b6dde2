// The small pictures for what happens in a bout. Each has the words `symbol.NAME`.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";

const CARD = "M3 4h11v16H3Z";

/** Line drawings on a grid of 24. */
export const SYMBOLS = {
  parry: "M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6Z",
  draw: `${CARD}M17 12h6m-3-3v6`,
  discard: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  peek: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  reputation: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5M12 15v5m-4 0h8",
  again: "M19 13a7 7 0 1 1-3-7M16 2v5h-5",
  steal: "M4 8h15l-4-4M20 16H5l4 4",
  tag: "M8 13V6m4 5V3m4 9V5M8 13l-3-2-1 2 4 7h7c3-2 5-6 5-11",
};

/**
 * @param {keyof typeof SYMBOLS} name
 * @param {Drawn} [beside] Such as a count.
 * @param {string} [side] Whose it is: `near` or `far`.
 */
export function symbol(name, beside, side = "neither") {
  return h(
    `span.symbol.${side}`,
    { title: t(`sumo.symbol.${name}`), "data-symbol": name },
    h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SYMBOLS[name] })),
    beside,
  );
}

/**
 * Draws a push as an arrow over the ring's three places. The near side is on the left, at -1.
 * @param {number} from
 * @param {number} to
 */
export function push(from, to) {
  const x = (/** @type {number} */ place) => 30 + 12 * Math.max(-2, Math.min(2, place));
  const [start, end] = [x(from), x(to)];
  const barb = end > start ? -4 : 4;
  const isOut = Math.abs(to) > 1;
  return h(
    "span.symbol.push",
    { title: t("sumo.symbol.push"), class: { out: isOut } },
    h(
      "svg",
      { viewBox: "0 0 60 18", "aria-hidden": true },
      h("rect.ground", { x: 11, y: 10, width: 38, height: 8, rx: 4 }),
      [-1, 0, 1].map((place) => h("circle.place", { cx: x(place), cy: 14, r: 1.3 })),
      h("path.arrow", { d: `M${start} 5H${end}m${barb} -3.5L${end} 5l${barb} 3.5` }),
      h("circle.marker", { cx: end, cy: 14, r: 3.6 }),
    ),
    t(`sumo.pushed_to.${["centre", "edge"][Math.abs(to)] ?? "out"}`),
  );
}
