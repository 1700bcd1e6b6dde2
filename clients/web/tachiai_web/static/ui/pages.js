// A list of the API's that comes a page at a time.

import { t } from "../core/language.js";
import { button } from "./controls.js";

/** Gives `items` so far, and `more()`, a button for the next page if there is one. */
export async function openList(api, url, query) {
  let { items, next } = await api.get(url, query);
  async function turnPage() {
    const page = await api.get(url, { ...query, cursor: next });
    items.push(...page.items);
    next = page.next;
  }
  return { items, more: () => next && button(t("more"), turnPage) };
}
