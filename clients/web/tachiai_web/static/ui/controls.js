// Buttons and form fields that several screens use.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { icon } from "./icons.js";

const working = new WeakSet();

/**
 * A button ignores presses while its last one is still at work. One that is `off` stays in the
 * tab order, since a disabled button would drop the keyboard's focus.
 * @type {(label: Drawn, press: () => unknown, props?: Record<string, Json>) => Drawn}
 */
export function button(label, press, { kind = "", off = false, ...props } = {}) {
  async function onclick({ currentTarget: element }) {
    if (off || working.has(element)) return;
    working.add(element);
    element.setAttribute("aria-busy", true);
    try {
      await press();
    } finally {
      working.delete(element);
      element.removeAttribute("aria-busy");
    }
  }
  const selector = `button.button.${kind}`.replace(/\.$/, "");
  return h(selector, { type: "button", "aria-disabled": off || null, onclick, ...props }, label);
}

/** One choice of a few, as radio buttons. `options` are pairs of a value and its label. */
export function choice(legend, name, options, chosen, choose, kind = "segments") {
  return h(
    `fieldset.${kind}`,
    h("legend", legend),
    h(
      ".options",
      options.map(([value, label]) =>
        h(
          "label.option",
          h("input", {
            type: "radio",
            name,
            checked: value === chosen,
            onchange: () => choose(value),
          }),
          label,
        ),
      ),
    ),
  );
}

export function tick(label, checked, change) {
  const onchange = ({ target }) => change(target.checked);
  return h("label.tick", h("input", { type: "checkbox", checked, onchange }), h("span", label));
}

export function menu(label, options, chosen, choose) {
  return h(
    "label.field",
    h("span", label),
    h(
      "select",
      { value: String(chosen), onchange: ({ target }) => choose(options[target.selectedIndex][0]) },
      options.map(([value, text]) => h("option", { value: String(value) }, text)),
    ),
  );
}

/** A line of text that is typed into `state.text`, with `state.fault()` under it when set. */
export function textField(id, label, state, props) {
  const oninput = ({ target }) => Object.assign(state, { text: target.value, fault: null });
  return h(
    ".field",
    h("label", { for: id }, label),
    h("input", {
      id,
      type: "text",
      value: state.text,
      oninput,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
      "aria-invalid": Boolean(state.fault),
      "aria-describedby": state.fault && `${id}-fault`,
      ...props,
    }),
    state.fault && h("p.fault", { id: `${id}-fault`, role: "alert" }, state.fault()),
  );
}

let copied = null;

/** Text to take elsewhere. */
export function copyField(id, label, text) {
  async function copy() {
    document.getElementById(id).select();
    // Over plain HTTP, as on a club's own network, there is no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    copied = text;
  }
  return h(
    ".field",
    h("label", { for: id }, label),
    h(
      ".row.joined",
      h("input", {
        id,
        type: "text",
        readonly: true,
        value: text,
        onfocus: (it) => it.target.select(),
      }),
      button(copied === text ? [icon("check"), t("copied")] : t("copy"), copy, { kind: "primary" }),
    ),
  );
}

/** A table whose first cell in each row names the row. It scrolls by itself if it is too wide. */
export function table(label, headings, rows, kind = "figures") {
  return h(
    ".scroller",
    { role: "group", "aria-label": label, tabindex: 0 },
    h(
      `table.${kind}`,
      h(
        "thead",
        h(
          "tr",
          headings.map((heading) => h("th", { scope: "col" }, heading)),
        ),
      ),
      h(
        "tbody",
        rows.map(([name, ...cells]) =>
          h(
            "tr",
            h("th", { scope: "row" }, name),
            cells.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );
}
