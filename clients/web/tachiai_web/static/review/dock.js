// The verdict and the controls, which stay at the foot of the window while the board is in it.

import { h } from "../core/dom.js";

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

/** Scrolls the least that shows all that is marked above the dock, or else the whole hand. */
function uncover() {
  const marked = document.querySelectorAll(".review [data-marks], .review .board:not(.looked-at)");
  const boxes = [...marked].map((it) => it.getBoundingClientRect());
  const docked = document.querySelector(".review-dock")?.getBoundingClientRect();
  if (!boxes.length || !docked) return;
  const covered = Math.max(...boxes.map(({ bottom }) => bottom)) + 4 - innerHeight + docked.height;
  const top = Math.min(...boxes.map((box) => box.top));
  scrollBy(0, Math.max(covered, Math.min(0, top)));
}
