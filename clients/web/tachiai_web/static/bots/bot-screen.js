// One hosted bot, for its owner: its code, versions, nightly runs and matches.

import { gameName } from "../boards/registry.js";
import { challenge } from "../challenges/by-name.js";
import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { chosenTerms } from "../lobby/usual-terms.js";
import { versionsPanel } from "../players/bot-versions.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { refreshed } from "../ui/refreshed.js";
import { Drafting } from "./drafts.js";
import { editor } from "./editor.js";
import { recentMatches } from "./matches.js";
import { nightlyPanels } from "./nightly.js";
import { versionList } from "./versions.js";

/**
 * @param {Api} api
 * @param {import("./shelf.js").Shelf} shelf
 * @param {string} asked The bot's name, in any case.
 * @param {Program | null} news A version that has just been accepted.
 */
export async function botScreen(api, shelf, asked, news) {
  const versions = () => shelf.versionsOf(asked);
  if (!versions().length) throw new Problem(404, { code: "not_found" });
  const [{ name }] = versions();
  const playing = () => versions().find((it) => it.playing);
  const draft = new Drafting(name);
  /** The bot has an account, and so results, only once a version has been accepted. */
  let results = playing() && resultsOf(api, name);
  const writing = editor(api, shelf, draft, (program) => {
    news = program;
    results ??= resultsOf(api, name);
    scrollTo(0, 0);
    focusOn("main");
  });
  shelf.onNews();

  /** @param {Program} program */
  async function edit(program) {
    if (!(await draft.mayBeReplaced())) return;
    await draft.load(api, program, versions()[0]);
    news = null;
    focusOn("#code");
    scrollTo(0, 0);
  }

  async function close() {
    if (!(await draft.mayBeReplaced())) return;
    draft.discard();
    focusOn("main");
  }

  /** @param {Program} program */
  async function remove(program) {
    const hasHeir = versions().some((it) => it.status === "accepted" && !it.playing);
    const about = [
      t(`bots.delete.${program.playing ? (hasHeir ? "playing" : "last") : "about"}`),
      program.status === "accepted" && ` ${t("bots.delete.live")}`,
    ];
    if (!(await confirmed(t("bots.delete.question", program), about, t("bots.delete")))) return;
    await api.delete(path`/v1/programs/${program.id}`).catch((problem) => {
      if (problem.code !== "not_found") throw problem;
    });
    news = null;
    await shelf.refresh();
    if (versions().length) return focusOn("main");
    draft.discard();
    go("#/bots", { replace: true });
  }

  /** @param {string} game */
  const play = (game) =>
    button(t("bots.play", { game: gameName(game) }), () =>
      challenge(api, { name }, { ...chosenTerms(), game }),
    );

  function view() {
    const games = (shelf.hosting && playing()?.games) || [];
    return [
      news && h("p.callout", { role: "status" }, t("bots.accepted", news)),
      h(
        ".row",
        !draft.exists &&
          button(t("bots.edit_code"), () => edit(playing() ?? versions()[0]), { kind: "primary" }),
        games.map(play),
      ),
      draft.exists &&
        h(
          "section.panel",
          h(".row.spread", h("h2", t("bots.next")), button(t("cancel"), close, { kind: "quiet" })),
          writing(),
        ),
      h(
        ".columns.results",
        results && h(".stack", results.nightly(games)),
        h(".stack", versionList(versions(), { edit, delete: remove }), results?.byVersion()),
      ),
      results?.matches(),
    ];
  }

  const heading = () =>
    h(
      ".intro",
      h("h1", h("bdi", name)),
      h(
        "p.row",
        h("a", { href: "#/bots" }, t("bots.title")),
        results && h("a", { href: path`#/players/${name}` }, t("bots.profile")),
      ),
    );
  return { title: () => name, heading, view };
}

/**
 * @param {Api} api
 * @param {string} name
 */
function resultsOf(api, name) {
  const profile = refreshed(api, () => api.get(path`/v1/players/${name}`));
  return {
    nightly: nightlyPanels(api, name),
    matches: recentMatches(api, name),
    byVersion: () => profile.value && versionsPanel(profile.value),
  };
}
