// The controls for going through a replay's steps, or a review's decisions.

import { h } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** How far each button moves. Its icon and its words have the same name. */
const MOVES = { first: -Infinity, back: -1, forward: 1, last: Infinity };

/**
 * A slider from 0 to `last`, between buttons.
 * @param {(name: string) => string} label Of each button, and of the slider as `position`.
 * @param {{ at: number, last: number, go: (to: number) => unknown, told?: string }} place
 * @param {(keyof MOVES)[]} buttons
 */
export function transport(label, { at, last, go, told }, buttons) {
  const drawn = buttons.map((name) =>
    button(icon(name), () => void go(at + MOVES[name]), {
      "aria-label": label(name),
      off: at === (MOVES[name] < 0 ? 0 : last),
    }),
  );
  const slider = h("input", {
    type: "range",
    max: last,
    value: String(at),
    "aria-label": label("position"),
    "aria-valuetext": told,
    oninput: (/** @type {Json} */ { target }) => go(target.valueAsNumber),
  });
  return h(".transport", { "data-repeats": true }, drawn.toSpliced(drawn.length / 2, 0, slider));
}
