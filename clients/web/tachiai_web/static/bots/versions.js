// The versions of a hosted bot that the server keeps.

import { h } from "../core/dom.js";
import { moment, t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { LANGUAGES } from "./examples.js";

/** @param {Program} program */
export function statusTag({ status, playing }) {
  const state = playing ? "playing" : status;
  return h("span.tag", { "data-state": state }, t(`bots.status.${state}`));
}

/**
 * @param {Program[]} versions
 * @param {Record<"edit" | "delete", (program: Program) => unknown>} deeds
 */
export function versionList(versions, deeds) {
  /** @type {(program: Program, name: "edit" | "delete") => Drawn} */
  const deed = (program, name) =>
    button(t(`bots.${name}`), () => deeds[name](program), {
      kind: "quiet",
      "aria-label": t(`bots.${name}.named`, program),
    });
  const entry = (/** @type {Program} */ program) =>
    h(
      "li.entry",
      { key: program.id },
      h(
        "div",
        h("p.main", h("code", program.version), statusTag(program)),
        h("p.note", `${LANGUAGES[program.language].label} · ${moment(program.created_at)}`),
      ),
      h("div", deed(program, "edit"), deed(program, "delete")),
    );
  return h("section.panel.programs", h("h2", t("bots.versions")), h("ul", versions.map(entry)));
}
