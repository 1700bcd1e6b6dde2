// A player's rating, match by match.

import { h } from "../core/dom.js";
import { day, t } from "../core/language.js";

const BOX = { width: 400, height: 150, left: 50, right: 392, top: 10, bottom: 124 };
const STEPS = [10, 25, 50, 100, 200, 500, 1000];
const MOST_DOTS = 30;

/** `points` are two or more `{ rating, time }`, oldest first. `describe` words it from its ends. */
export function ratingChart(points, describe = (ends) => t("player.chart", ends)) {
  const ratings = points.map((point) => Math.round(point.rating));
  const ticks = ticksFor(Math.min(...ratings), Math.max(...ratings));
  const x = (index) => BOX.left + ((BOX.right - BOX.left) * index) / (points.length - 1);
  const y = (rating) =>
    BOX.bottom - ((BOX.bottom - BOX.top) * (rating - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const label = describe({ from: ratings[0], to: ratings.at(-1), count: points.length - 1 });
  return h(
    "svg.chart",
    { viewBox: `0 0 ${BOX.width} ${BOX.height}`, role: "img", "aria-label": label },
    ticks.map((tick) => [
      h("path.grid", { d: `M${BOX.left} ${y(tick)}H${BOX.right}` }),
      h("text.end", { x: BOX.left - 6, y: y(tick) + 4 }, tick),
    ]),
    h("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    points.length <= MOST_DOTS &&
      ratings.map((rating, index) => h("circle", { cx: x(index), cy: y(rating), r: 3 })),
    h("text", { x: BOX.left, y: BOX.height - 4 }, day(points[0].time)),
    h("text.end", { x: BOX.right, y: BOX.height - 4 }, day(points.at(-1).time)),
  );
}

function ticksFor(lowest, highest) {
  const step = STEPS.find((each) => each * 4 >= highest - lowest) ?? STEPS.at(-1);
  const first = Math.floor(lowest / step);
  const count = Math.max(2, Math.ceil(highest / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
