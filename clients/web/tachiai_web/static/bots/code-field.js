// A field for code, with numbered lines, since that is how errors point into it.

import { h } from "../core/dom.js";

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => void} change
 */
export function codeField(label, text, change) {
  const numbers = text.split("\n").map((_, index) => index + 1);
  return h(
    ".field",
    h("label", { for: "code" }, label),
    h(
      ".code",
      h(".gutter", { "aria-hidden": true }, h("pre", numbers.join("\n"))),
      h("textarea", {
        id: "code",
        value: text,
        oninput: (/** @type {Json} */ { target }) => change(target.value),
        created: scrollGutterWith,
        wrap: "off",
        autocomplete: "off",
        autocapitalize: "none",
        autocorrect: "off",
        spellcheck: "false",
      }),
    ),
  );
}

/** @param {HTMLElement} field */
function scrollGutterWith(field) {
  const numbers = /** @type {HTMLElement} */ (field.parentElement?.querySelector("pre"));
  field.addEventListener("scroll", () => numbers.style.setProperty("top", `${-field.scrollTop}px`));
}

/**
 * Returns the innermost place in the bot's own files that an error names, or null.
 * @param {string} error
 * @param {SourceFiles} files
 */
export function placeOf(error, files) {
  const places = [...error.matchAll(/([\w./-]+\.(?:py|m?js))(?:"?, line |:)(\d+)/g)]
    .map(([, named, line]) => ({ named: `/${named}`, line: Number(line) }))
    .flatMap(({ named, line }) => {
      const matching = Object.keys(files).filter((name) => named.endsWith(`/${name}`));
      const [file] = matching.sort((one, other) => other.length - one.length);
      return file ? [{ file, line }] : [];
    });
  // Python lists the innermost call last, and JavaScript first.
  return places.at("main.py" in files ? -1 : 0) ?? null;
}

/** Selects that line of the field, and brings it into view. @param {number} line From 1. */
export function selectLine(line) {
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("code"));
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  const height = Number.parseFloat(getComputedStyle(field).lineHeight);
  field.scrollTo(0, line * height - field.clientHeight / 2);
}
