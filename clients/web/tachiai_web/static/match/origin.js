// Says that a match was taken up from another, and so is nobody's result.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";

/** @param {Match} match */
export function origin({ from }) {
  return from && h("p.note", t("result.taken_up"));
}
