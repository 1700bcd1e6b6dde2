// The ring, seen from the side, with the near seat's wrestler on the left.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";

const shape = (kind, d) => h(`path.${kind}`, { d });

export function placeOf(marker) {
  return ["centre", "edge"][Math.abs(marker)] ?? "out";
}

export function placeInWords(marker, names, wrestlers) {
  return t(`sumo.ring.${placeOf(marker)}`, { name: names[wrestlers[marker < 0 ? 0 : 1]] });
}

// Facing right, with his feet on y = 0 and his opponent beyond x = 0.
function wrestler() {
  return [
    shape("limb.shade.arm", "M-32-78-14-72 4-82"),
    shape("shade", "M-62-56c12-6 30 4 39 16 5 7 2 14-1 22l-4 12 9 3v3h-23l-2-26-20-8Z"),
    shape("skin", "M-78-50c-6-22 12-44 38-48 17-2 28 10 27 26-1 22-16 38-36 40-14 1-26-6-29-18Z"),
    shape(
      "skin",
      "M-78-52c8-8 26-2 28 12 1 10-6 17-16 21l-15 13 7 3v3h-22l3-9c3-9 7-16 13-21-2-8-2-16 2-22Z",
    ),
    shape("belt", "M-79-62c12 10 32 19 52 20l-13 10c-16-1-30-8-39-16Z"),
    shape("belt", "M-79-63l-9-5-1 13 10 4Z"),
    shape("fringe", "M-52-35l-2 15m9-13v15m7-16 2 14"),
    shape("limb.skin.arm", "M-40-80-24-58 2-56"),
    h("circle.skin", { cx: -17, cy: -100, r: 14 }),
    shape("hair", "M-29-92c-7-12 0-24 13-23 5 0 9 3 11 7-7-1-12 1-14 7-3-1-5 2-4 5Z"),
    shape("hair", "M-26-112c-5-8 2-12 7-10l9 2c2 2 0 5-3 4l-6-1v3Z"),
    shape("brow", "M-13-103l6 2.5"),
  ];
}

/**
 * `offset` is how far the pair stands toward the far side: 1 is its edge, and 2 is out. `seats` are
 * the near wrestler's and the far one's.
 */
export function ring(offset, label, seats = [0, 1]) {
  const steps = Math.max(-2, Math.min(2, offset));
  const figure = (side, seat, out) =>
    h(`g.wrestler.${side}`, { key: `seat-${seat}`, class: { partner: seat > 1 } }, h("g.pose", { class: { out } }, wrestler()));
  return h(
    "svg.ring",
    { viewBox: "0 22 520 208", role: "img", "aria-label": label, style: { "--steps": steps } },
    shape("mound-side", "M14 204h492l8 24H6Z"),
    shape("mound-top", "M62 116h396l48 88H14Z"),
    h("ellipse.floor", { cx: 260, cy: 160, rx: 186, ry: 35 }),
    h("ellipse.bales", { cx: 260, cy: 160, rx: 186, ry: 35, pathLength: 200 }),
    shape("marks", "M240 146l-3 28M280 146l3 28"),
    [-2, -1, 0, 1, 2].map((step) =>
      h("circle.step", { cx: 260 + step * 92, cy: 216, r: 4, class: { here: step === steps } }),
    ),
    h(
      "g.pair",
      h("ellipse.shadow", { cx: 0, cy: 0, rx: 100, ry: 8 }),
      figure("far", seats[1], steps === 2),
      figure("near", seats[0], steps === -2),
    ),
  );
}
