// A list of the API's that comes a page at a time.

import { t } from "../core/language.js";
import { button } from "./controls.js";

/**
 * Gives `items` so far, `more()`, a button for the next page if there is one, and `refresh()`,
 * which fetches as many pages again.
 */
export async function openList(api, url, query) {
  let { items, next } = await api.get(url, query);
  let pages = 1;
  async function turnPage() {
    const cursor = next;
    const page = await api.get(url, { ...query, cursor });
    // A refresh has moved the list meanwhile.
    if (cursor !== next) return next && turnPage();
    items.push(...page.items);
    next = page.next;
    pages += 1;
  }
  async function refresh() {
    const fresh = [await api.get(url, query)];
    while (fresh.length < pages && fresh.at(-1).next) {
      fresh.push(await api.get(url, { ...query, cursor: fresh.at(-1).next }));
    }
    items.splice(0, Infinity, ...fresh.flatMap((page) => page.items));
    next = fresh.at(-1).next;
  }
  return { items, refresh, more: () => next && button(t("more"), turnPage) };
}
