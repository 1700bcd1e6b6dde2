// The line on every board that says what is being asked now, or why an action was refused.

import { h } from "../core/dom.js";

export function prompt(table, asked) {
  const text = table.turn ? asked : table.status;
  return h(
    ".prompt",
    { class: { asking: table.turn }, tabindex: -1, "data-refuge": true },
    h("p", { role: "status", class: { unseen: table.refusal } }, text),
    table.refusal && h("p.refusal", { role: "alert" }, table.refusal),
  );
}
