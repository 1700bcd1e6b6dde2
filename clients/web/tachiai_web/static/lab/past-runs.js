// The lists beside the lab's steps: the designer's own runs, and the nightly reports.

import { rulesetTitle } from "../boards/names.js";
import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { day, language, moment, t } from "../core/language.js";
import { path } from "../core/request.js";
import { runWords } from "./run-screen.js";

/** @typedef {{ items: RunSummary[], more: () => unknown }} Runs */

/**
 * @param {Game} game
 * @param {Runs} runs
 */
export function pastPlaytests(game, { items, more }) {
  const entry = (/** @type {RunSummary} */ run) => {
    const { id, game: played, kind, status, ruleset_names: names, created_at: time } = run;
    const versions = names.filter((name) => !names.some((base) => name.startsWith(`${base}+`)));
    return link(
      path`#/${kind}s/${id}`,
      h("bdi", versions.map((name) => rulesetTitle({ id: played }, name)).join(", ")),
      [
        played !== game.id && gameName(played),
        moment(time),
        runWords(kind, status),
        run.shared && t("run.shared"),
      ]
        .filter(Boolean)
        .join(" · "),
    );
  };
  const shown = items.filter(({ kind }) => kind === "playtest" || kind === "balance");
  return [h("h2", t("lab.yours")), h("ul.entries", shown.map(entry)), more()];
}

/** @param {Runs} runs */
export function nightlyReports({ items, more }) {
  const entry = (/** @type {RunSummary} */ { id, status, created_at: time }) =>
    status === "finished"
      ? link(
          path`/v1/simulations/${id}/report.html?lang=${language}`,
          day(time),
          t("playtest.read"),
        )
      : h("li.entry", h("span.main", day(time)), h("span.note", t(`playtest.${status}`)));
  return [
    h("h2", t("lab.nightly")),
    h("p.note", t("lab.nightly.about")),
    items.length ? h("ul.entries.nightly", items.map(entry)) : h("p.empty", t("lab.nightly.none")),
    more(),
  ];
}

/**
 * @param {string} href
 * @param {unknown} main
 * @param {string} note
 */
function link(href, main, note) {
  return h("li", h("a.entry", { href }, h("span.main", main), h("span.note", note)));
}
