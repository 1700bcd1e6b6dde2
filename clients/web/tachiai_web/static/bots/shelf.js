// Keeps a screen's list of the visitor's programs up to date while one is being checked.

import { account } from "../core/account.js";
import { run } from "../core/display.js";
import { Problem } from "../core/request.js";
import { everyWhileShown } from "../core/time.js";
import { ownPrograms } from "./own.js";

/** @typedef {Awaited<ReturnType<typeof openShelf>>} Shelf */

/** @param {Api} api */
export async function openShelf(api) {
  let [asked, answered] = [0, 0];
  const shelf = {
    /** @type {Program[]} */
    items: [],
    hosting: true,
    /** It is called after each refresh. @type {() => void} */
    onNews: () => {},
    refresh,
    versionsOf: (/** @type {string} */ name) =>
      shelf.items.filter((it) => it.name.toLowerCase() === name.toLowerCase()),
  };

  async function refresh() {
    const turn = ++asked;
    const found = account.name ? await ownPrograms(api) : {};
    if (!found) throw new Problem(403, { code: "insufficient_scope" });
    if (turn < answered) return;
    answered = turn;
    Object.assign(shelf, found);
    shelf.onNews();
  }

  await refresh();
  everyWhileShown(1, api.signal, () => {
    const isChecking = shelf.items.some(({ status }) => status === "checking");
    if (isChecking && shelf.hosting && asked === answered) run(refresh);
  });
  return shelf;
}
