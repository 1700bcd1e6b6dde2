// What a finished match's result, replay and review all show.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";

/**
 * Links to the review and the replay, but for the one that is open.
 * @param {Match} match
 * @param {string} kind Of button.
 */
export function afterwards({ id }, kind = "plain") {
  const link = (/** @type {string} */ name) =>
    h(`a.button.${kind}`, { href: path`#/${name}s/${id}` }, t(`${name}.title`));
  return ["review", "replay"].filter((name) => `${name}s` !== current.section).map(link);
}

/** Says that it was taken up from another match, and so is nobody's result. @param {Match} match */
export function origin({ from }) {
  return from && h("p.note", t("result.taken_up"));
}
