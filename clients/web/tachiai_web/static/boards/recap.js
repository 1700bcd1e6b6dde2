// What has just happened. It stays until the player's next decision, however long that takes.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";

/** More sentences than this run on, to fit. */
const MOST_ROWS = 4;

/** @param {Table} table */
export function recap({ recent = [], near }) {
  return h(
    ".recap",
    { role: "log", "aria-label": t("match.recap"), tabindex: 0 },
    h(
      "ol",
      {
        key: `from-${recent[0]?.seq}`,
        class: { long: recent.length > MOST_ROWS },
        created: (/** @type {Element} */ list) => list.parentElement?.scrollTo(0, 0),
      },
      recent.map((line) => sentence(line, near)),
    ),
  );
}

/**
 * @param {Line} line
 * @param {number} near
 */
export function sentence({ type, side, text, major }, near) {
  const colour = side.includes(near) ? ".near" : side.length ? ".far" : "";
  return h(`li${colour}`, { "data-type": type, class: { major } }, text);
}
