// A ring from above, in which two wrestlers size each other up while the wait lasts.

import { h } from "../core/dom.js";

export function waitingMark(waiting) {
  return h(
    "svg.waiting-mark",
    { viewBox: "0 0 100 100", "aria-hidden": true, class: { waiting } },
    h("circle.bales", { cx: 50, cy: 50, r: 44, pathLength: 200 }),
    h("circle.near", { cx: 31, cy: 58, r: 12 }),
    h("circle.far", { cx: 69, cy: 42, r: 12 }),
  );
}
