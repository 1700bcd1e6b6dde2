// The Allow button, which takes no click or key press that was meant for another window.
//
// A page can open this one under its own, and close itself in the middle of a double click. So the
// button works only once this window has been visible, and has had the keyboard, for a moment.

import { redraw } from "../core/display.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";

const SETTLING_MS = 800;

/** @typedef {"away" | "settling" | "ready"} State */

/**
 * Returns the function that draws the button. Its wait begins anew whenever it appears.
 * @param {AbortSignal} signal
 * @param {() => unknown} allow
 */
export function allowButton(signal, allow) {
  /** @type {State} */
  let state = "away";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {State} next */
  function become(next) {
    state = next;
    clearTimeout(timer);
    if (state === "settling") timer = setTimeout(() => become("ready"), SETTLING_MS);
    redraw();
  }

  const restart = () => become(document.hasFocus() && !document.hidden ? "settling" : "away");
  addEventListener("focus", restart, { signal });
  addEventListener("blur", () => become("away"), { signal });
  document.addEventListener("visibilitychange", restart, { signal });
  // A phone may never report the focus, but a touch shows that the page is in front.
  addEventListener("pointerdown", () => state === "away" && become("settling"), { signal });

  /** An early press restarts the wait, so that a run of clicks or a held key never gets through. */
  const putOff = () => state !== "ready" && become("settling");

  return () =>
    button(t("consent.allow"), allow, {
      kind: "primary",
      off: state !== "ready",
      created: restart,
      onpointerdown: putOff,
      onkeydown: putOff,
    });
}
