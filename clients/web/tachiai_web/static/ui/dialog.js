// The page's one modal dialog. It ends with the screen that opened it.

import { redraw } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { current } from "../core/router.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

let open = null;

/** Show `content()`, and give what the dialog is then closed with. */
export function showDialog(title, content) {
  redraw();
  return new Promise((resolve) => (open = { title, content, resolve, visit: current.visits }));
}

function closeDialog(answer = "") {
  document.querySelector("dialog")?.close(answer);
}

export async function confirmed(question, consequence, deed) {
  const content = () => [
    h("p", consequence),
    h(
      ".row.end",
      button(t("cancel"), closeDialog, { autofocus: true }),
      button(deed, () => closeDialog("yes"), { kind: "primary" }),
    ),
  ];
  return (await showDialog(question, content)) === "yes";
}

export function dialog() {
  if (open && open.visit !== current.visits) {
    open.resolve("");
    open = null;
  }
  if (!open) return null;
  const { title, content, resolve } = open;
  return h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      closedby: "any",
      created: (element) => element.showModal(),
      onclose({ target }) {
        open = null;
        resolve(target.returnValue);
      },
    },
    h(
      ".row.spread",
      h("h2", { id: "dialog-title" }, title),
      button(icon("close"), closeDialog, { kind: "quiet", "aria-label": t("close") }),
    ),
    content(),
  );
}
