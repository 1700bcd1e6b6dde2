// "My bots": the list of one's hosted bots, and the editor for a new one.

import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { botScreen } from "./bot-screen.js";
import { Drafting } from "./drafts.js";
import { editor } from "./editor.js";
import { openShelf } from "./shelf.js";
import { statusTag } from "./versions.js";

/** The new bot whose screen is about to open. @type {Program | null} */
let newcomer = null;

/** @param {Api} api */
export async function botsScreen(api, name = "") {
  const news = newcomer;
  newcomer = null;
  const shelf = await openShelf(api);
  const screen = await (name ? botScreen(api, shelf, name, news) : listScreen(api, shelf));
  const off = () => !shelf.hosting && h("p.callout", t("problem.hosting_off"), " ", t("bots.off"));
  return { title: screen.title, view: () => [screen.heading(), off(), screen.view()] };
}

/**
 * @param {Api} api
 * @param {import("./shelf.js").Shelf} shelf
 */
function listScreen(api, shelf) {
  let isOpen = false;
  const draft = new Drafting();
  const writing = editor(api, shelf, draft, (program) => {
    if (!isOpen) return;
    newcomer = program;
    go(path`#/bots/${program.name}`);
  });
  // One that was accepted while its author was away is only listed.
  shelf.onNews();
  isOpen = true;

  function view() {
    const names = [...new Set(shelf.items.map(({ name }) => name))].sort();
    const entries = names.map((name) => entry(shelf.versionsOf(name)));
    return [
      names.length > 0 && h("ul.entries", entries),
      (shelf.hosting || draft.exists) && h("section.panel", h("h2", t("bots.new")), writing()),
    ];
  }

  const heading = () => h(".intro", h("h1", t("bots.title")), h("p", t("bots.lead")));
  return { title: () => t("bots.title"), heading, view };
}

/** @param {Program[]} versions */
function entry(versions) {
  const [latest] = versions;
  const shown = versions.find(({ playing }) => playing) ?? latest;
  return h(
    "li",
    { key: latest.name },
    h(
      "a.entry",
      { href: path`#/bots/${latest.name}` },
      h("span.main", h("bdi", latest.name), statusTag(shown)),
      h("span.note", [shown.version, ...shown.games.map(gameName)].join(" · ")),
    ),
  );
}
