// The one loop: something changes, and the whole page is described again.

import { patch } from "./dom.js";

let page = null;
let due = false;

/** Show `view()` in `root` from now on. What a task throws goes to `failed`. */
export function display(root, view, failed) {
  page = { root, view, failed };
  redraw();
}

export function redraw() {
  if (due || !page) return;
  due = true;
  queueMicrotask(draw);
}

/** Run a task that may change what is shown, and may fail. */
export async function run(task) {
  try {
    redraw();
    await task();
  } catch (error) {
    if (error.name !== "AbortError") page.failed(error);
  }
  redraw();
}

/** Put the keyboard on the first element that matches, once it has been drawn. */
export function focusOn(selector) {
  redraw();
  queueMicrotask(() => document.querySelector(selector)?.focus({ preventScroll: true }));
}

/** For `created`: scrolls the element into view, once the rest of the page has been drawn too. */
export function reveal(element) {
  requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
}

function draw() {
  due = false;
  const focused = document.activeElement;
  patch(page.root, [page.view()], run);
  // A played card takes the focus away with it; the screen says where it should land.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    document.querySelector("[data-refuge]")?.focus({ preventScroll: true });
  }
}
