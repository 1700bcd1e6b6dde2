// The verdict and the controls, which stay at the foot of the window while the board is in it.

import { h } from "../core/dom.js";

/** Pixels, for a mark's label. */
const MARGIN = 8;

/**
 * @param {string | null} scene Each time that this changes, the marked choices are brought into view.
 * @param {Drawn[]} parts
 */
export function dock(scene, ...parts) {
  return h(
    ".review-dock",
    { tabindex: -1 },
    parts,
    scene && h("i", { key: scene, hidden: true, created: () => requestAnimationFrame(uncover) }),
  );
}

/** Scrolls the least that shows above the dock all that is marked, or can be played. */
function uncover() {
  const docked = document.querySelector(".review-dock")?.getBoundingClientRect();
  const isReadingBelow = docked && scrollY > 0 && docked.bottom < innerHeight - 2 * MARGIN;
  if (!docked || isReadingBelow) return;
  const marked = document.querySelectorAll(".review [data-marks], .review .board:not(.looked-at)");
  const lowest = Math.max(0, ...[...marked].map((it) => it.getBoundingClientRect().bottom));
  scrollBy(0, lowest + MARGIN + docked.height - innerHeight);
}
