// One gesture, one decision: the second half of a double tap presses nothing.

const DOUBLE_TAP_MS = 500;
const FINGER_PIXELS = 32;

/** @type {MouseEvent | null} */
let last = null;

/**
 * Not every browser counts taps in `detail`, and none for as long as a slow double tap takes. So
 * where a stray tap plays a card or frees a seat, time and place decide alone. Controls that are
 * meant to be pressed again and again have `data-repeats`.
 *
 * @param {MouseEvent} click
 */
export function dropSecondTap(click) {
  const target = /** @type {Element} */ (click.target);
  const byKeyboard = click.detail === 0;
  if (byKeyboard || !target.closest("a, button")) return;
  const isSecond =
    last !== null &&
    click.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < FINGER_PIXELS &&
    (click.detail > 1 || target.closest(".play, .seating"));
  if (isSecond && !target.closest("[data-repeats]")) {
    click.preventDefault();
    click.stopPropagation();
  } else last = click;
}
