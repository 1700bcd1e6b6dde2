// One seat's chance of winning, decision by decision, up to the result.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isFault } from "./review.js";
import { percent, SIGNS } from "./wording.js";

const BOX = { width: 400, height: 150, left: 62, right: 388, top: 24, bottom: 140 };

/**
 * A tap picks the nearest decision. The list under it does the same for a keyboard.
 * @param {Judged[]} own
 * @param {number | null} score
 * @param {{ step: number, last: number, go: (step: number) => unknown }} place
 */
export function chanceChart(own, score, { step, last, go }) {
  const marks = [...own, ...(score === null ? [] : [{ index: last, chance: score }])];
  const first = own[0].index;
  const x = (/** @type {number} */ at) =>
    BOX.left + ((BOX.right - BOX.left) * Math.max(0, at - first)) / (last - first);
  const y = (/** @type {number} */ chance) => BOX.bottom - (BOX.bottom - BOX.top) * chance;
  const points = marks.map(({ index, chance }) => `${x(index)},${y(chance)}`).join(" ");
  const end = x(marks[marks.length - 1].index);

  /** @param {MouseEvent} event */
  function onclick({ clientX, currentTarget }) {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const tapped = ((clientX - left) * BOX.width) / width;
    // A finger is wider than a decision, and is likelier to be meant for a fault.
    const away = (/** @type {Json} */ it) => Math.abs(x(it.index) - tapped) - (isFault(it) ? 8 : 0);
    go(marks.reduce((best, it) => (away(it) < away(best) ? it : best)).index);
  }

  const heights = marks.map(({ chance }) => chance);
  const label = t("review.chart", {
    lowest: percent(Math.min(...heights)),
    highest: percent(Math.max(...heights)),
  });
  return h(
    "svg.chart.review-chart",
    { viewBox: `0 0 ${BOX.width} ${BOX.height}`, role: "img", "aria-label": label, onclick },
    h("polygon", { points: `${BOX.left},${y(0.5)} ${points} ${end},${y(0.5)}` }),
    [0, 0.5, 1].map((tick) => [
      h("path.grid", { d: `M${BOX.left} ${y(tick)}H${BOX.right}` }),
      h("text.end", { x: BOX.left - 12, y: y(tick) + 5 }, percent(tick)),
    ]),
    h("path.cursor", { d: `M${x(step)} ${BOX.top}V${BOX.bottom}` }),
    h("polyline", { points }),
    own
      .filter(isFault)
      .map(({ index, chance, verdict }) => [
        h("circle", { cx: x(index), cy: y(chance), r: 5, "data-verdict": verdict }),
        h("text.fault-sign", { x: x(index), y: y(chance) - 10 }, SIGNS[verdict]),
      ]),
  );
}
