// A long press reads a card and never plays it. A right click and the Menu key do the same.

const HOLD_MS = 450;
const SLIP_PIXELS = 12;
const READABLE = "[data-readable]";

/**
 * Returns the properties of an element that a long press reads.
 * @param {() => unknown} read
 */
export function readable(read) {
  return { "data-readable": true, onlongpress: read };
}

export function listenForLongPresses() {
  /** @type {{ x: number, y: number, timer?: Json, isSpent?: boolean } | null} */
  let press = null;

  /** @param {Json} element */
  function read(element) {
    if (press?.isSpent) return;
    letGo();
    if (press) press.isSpent = true;
    element.onlongpress();
  }

  function letGo() {
    clearTimeout(press?.timer);
  }

  /** @type {<K extends keyof WindowEventMap>(type: K, hear: (event: WindowEventMap[K]) => void) => void} */
  const on = (type, hear) => addEventListener(type, hear, { capture: true });

  on("pointerdown", ({ target, button, clientX: x, clientY: y }) => {
    letGo();
    press = { x, y };
    const element = /** @type {Element} */ (target).closest(READABLE);
    if (element && button === 0) press.timer = setTimeout(read, HOLD_MS, element);
  });
  on("pointermove", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLIP_PIXELS) letGo();
  });
  on("pointerup", letGo);
  on("pointercancel", letGo);
  on("keydown", () => {
    letGo();
    press = null;
  });
  // Android sends this during a long press, and iOS never does.
  on("contextmenu", (event) => {
    const target = /** @type {Element} */ (event.target);
    const element = target.closest(READABLE) ?? target.querySelector(`:scope > ${READABLE}`);
    if (element || press?.isSpent) event.preventDefault();
    if (element) read(element);
  });
  on("click", (click) => {
    if (press?.isSpent) {
      click.preventDefault();
      click.stopImmediatePropagation();
    }
    press = null;
  });
}
