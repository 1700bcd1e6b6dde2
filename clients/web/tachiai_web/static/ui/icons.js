// Line drawings on a grid of 24. They stand beside words, so screen readers skip them.

import { h } from "../core/dom.js";

const PATHS = {
  up: "M12 20V5m-6.5 6L12 4.5 18.5 11",
  down: "M12 4v15m-6.5-6L12 19.5 18.5 13",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "m15 5-8 7 8 7",
  forward: "m9 5 8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  check: "m4 13 5 5L20 6",
  close: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  upload: "M12 16V5m-5 5 5-5 5 5M5 20h14",
  flag: "M6 21V4m0 1h12l-3 4 3 4H6",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5A2.5 2.5 0 1 1 12 12v1.5m0 3v.1",
  log: "M5 6h14M5 12h14M5 18h9",
  cards: "M9 3h10v14H9ZM5 7v14h10",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4ZM10 20.5h4",
  pause: "M9 6v12M15 6v12",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5a7.5 6 0 0 1 15 0",
  // 立, the first character of tachiai.
  seal: "M12 3v4M5 7h14M7.8 10.5l1.7 6M16.3 10.5 13.8 20M3.5 20h17",
};

export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": name },
    h("path", { d: PATHS[name] }),
  );
}
