// Other screens about a finished match. Its result and its replay link to them.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";

/** @type {{ href: (id: string) => string, label: () => string }[]} */
const AFTERWARDS = [
  { href: (id) => path`#/reviews/${id}`, label: () => t("review.title") },
  { href: (id) => path`#/replays/${id}`, label: () => t("replay.title") },
];

/**
 * @param {Match} match
 * @param {string} kind Of button.
 */
export function afterwards({ id }, kind = "plain") {
  return AFTERWARDS.filter(({ href }) => !href(id).startsWith(`#/${current.section}/`)).map(
    ({ href, label }) => h(`a.button.${kind}`, { href: href(id) }, label()),
  );
}
