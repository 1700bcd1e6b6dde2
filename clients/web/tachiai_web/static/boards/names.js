// A ruleset's name in the page's language.

import { tOr } from "../core/language.js";

/**
 * `tuned+overtime+target=12` as "Tuned + Overtime + Target: 12". A designer's own name stays.
 * @param {{ id: string }} game
 * @param {string} name
 */
export function rulesetTitle({ id }, name) {
  /** @param {string} part */
  function title(part) {
    const [key, written] = part.split("=");
    const option = written && tOr(null, `${id}.option.${key}`, {});
    if (!option) return tOr(tOr(part, `${id}.variant.${part}`, {}), `${id}.ruleset.${part}`, {});
    const flag = written === "yes" || written === "no";
    const value = flag ? tOr(written, `${id}.${written}`, {}) : written.replaceAll(",", "/");
    return tOr(part, `${id}.setting`, { option, value });
  }
  return name.split("+").map(title).join(" + ");
}
