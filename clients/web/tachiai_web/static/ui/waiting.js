// An empty ring from above, whose two starting lines draw together while the wait lasts.

import { h } from "../core/dom.js";

export function waitingMark(waiting) {
  return h(
    "svg.waiting-mark",
    { viewBox: "0 0 100 100", "aria-hidden": true, class: { waiting } },
    h("circle", { cx: 50, cy: 50, r: 44, pathLength: 200 }),
    h("path.near", { d: "M38 36v28" }),
    h("path.far", { d: "M62 36v28" }),
  );
}
