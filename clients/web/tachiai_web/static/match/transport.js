// The controls for going through a finished match's steps.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** How far each button moves. Its icon and its words have the same name. */
const MOVES = { first: -Infinity, back: -1, forward: 1, last: Infinity };

/**
 * A slider from 0 to `last`, between buttons.
 * @param {number} at
 * @param {number} last
 * @param {(to: number) => unknown} go
 */
export function transport(at, last, go) {
  const buttons = Object.entries(MOVES).map(([name, move]) =>
    button(icon(name), () => void go(at + move), {
      "aria-label": t(`replay.${name}`),
      off: at === (move < 0 ? 0 : last),
    }),
  );
  const slider = h(
    ".slider",
    h("input", {
      type: "range",
      max: last,
      value: String(at),
      "aria-label": t("replay.position"),
      oninput: (/** @type {Json} */ { target }) => go(target.valueAsNumber),
    }),
    h("span.note", t("replay.step", { step: at, last })),
  );
  return h(".transport", { "data-repeats": true }, buttons.toSpliced(2, 0, slider));
}
