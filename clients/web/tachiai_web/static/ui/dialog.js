// Modal dialogs. One may open over another, and each ends with the screen that opened it.

import { redraw } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { current } from "../core/router.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const open = new Set();
let count = 0;

/**
 * Show `content(close)`, and give the text that the dialog is then closed with. One that `isGlance`
 * closes at any tap, but not when the finger that opened it is lifted.
 */
export function showDialog(title, content, { isGlance = false } = {}) {
  redraw();
  const id = `dialog-${count++}`;
  const shown = { id, title, content, isGlance, visit: current.visits };
  return new Promise((resolve) => open.add({ ...shown, resolve }));
}

export async function confirmed(question, consequence, deed) {
  const content = (close) => [
    h("p", consequence),
    h(
      ".row.end",
      button(t("cancel"), close, { autofocus: true }),
      button(deed, () => close("yes"), { kind: "primary" }),
    ),
  ];
  return (await showDialog(question, content)) === "yes";
}

export function dialogs() {
  for (const shown of open) if (shown.visit !== current.visits) end(shown, "");
  return [...open].map(dialog);
}

function end(shown, answer) {
  open.delete(shown);
  shown.resolve(answer);
}

function dialog(shown) {
  const { id, title, content, isGlance } = shown;
  const close = (answer = "") => document.getElementById(id)?.close(answer);
  return h(
    "dialog",
    {
      id,
      key: id,
      "aria-labelledby": `${id}-title`,
      closedby: isGlance ? "closerequest" : "any",
      onclick: isGlance ? () => close() : null,
      created: (element) => element.showModal(),
      onclose: ({ target }) => end(shown, target.returnValue),
    },
    h(
      ".row.spread",
      h("h2", { id: `${id}-title` }, title),
      button(icon("close"), close, { kind: "quiet", "aria-label": t("close") }),
    ),
    content(close),
  );
}
