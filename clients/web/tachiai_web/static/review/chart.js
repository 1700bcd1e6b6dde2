// One seat's chance of winning, decision by decision, up to the result.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isFault, percent } from "./wording.js";

const BOX = { width: 400, height: 190, left: 52, right: 390, top: 12, bottom: 162 };

/**
 * A tap picks the nearest decision. The slider above the board does the same for a keyboard.
 * @param {Judged[]} own
 * @param {number | null} score
 * @param {number} selected
 * @param {(place: number) => void} select
 */
export function chanceChart(own, score, selected, select) {
  const chances = [...own.map(({ chance }) => chance), ...(score === null ? [] : [score])];
  const step = (BOX.right - BOX.left) / Math.max(1, chances.length - 1);
  const x = (/** @type {number} */ place) => BOX.left + step * place;
  const y = (/** @type {number} */ chance) => BOX.bottom - (BOX.bottom - BOX.top) * chance;
  const points = chances.map((chance, place) => `${x(place)},${y(chance)}`).join(" ");

  /** @param {MouseEvent} event */
  function onclick({ clientX, currentTarget }) {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    select(Math.round((((clientX - left) * BOX.width) / width - BOX.left) / step));
  }

  const label = t("review.chart", {
    lowest: percent(Math.min(...chances)),
    highest: percent(Math.max(...chances)),
  });
  return h(
    "svg.chart.review-chart",
    { viewBox: `0 0 ${BOX.width} ${BOX.height}`, role: "img", "aria-label": label, onclick },
    h("polygon", { points: `${x(0)},${y(0.5)} ${points} ${x(chances.length - 1)},${y(0.5)}` }),
    [0, 0.5, 1].map((tick) => [
      h("path.grid", { d: `M${BOX.left} ${y(tick)}H${BOX.right}` }),
      h("text.end", { x: BOX.left - 6, y: y(tick) + 5 }, percent(tick)),
    ]),
    h("path.cursor", { d: `M${x(selected)} ${BOX.top}V${BOX.bottom}` }),
    h("polyline", { points }),
    own.map(
      ({ chance, verdict }, place) =>
        isFault(verdict) &&
        h("circle", { cx: x(place), cy: y(chance), r: 5, "data-verdict": verdict }),
    ),
    h("text", { x: BOX.left, y: BOX.height - 6 }, t("review.chart.start")),
    h("text.end", { x: BOX.right, y: BOX.height - 6 }, t("review.chart.end")),
  );
}
