// A bot's results, version by version.

import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { day, number, t } from "../core/language.js";
import { table } from "../ui/controls.js";

/**
 * @typedef {{ bot_version: string, game: string, last_played_at: string }
 *   & Record<"games" | "wins" | "draws" | "losses", number>} Results
 */

/** @param {{ versions: Results[] }} player */
export function versionsPanel({ versions }) {
  if (!versions.length) return null;
  const headings = [t("versions.version"), t("versions.results"), t("versions.score")];
  return h(
    "section.panel.versions",
    h("h2", t("versions.title")),
    table(t("versions.title"), headings, versions.map(row)),
    h("p.note", t("versions.about")),
  );
}

/** @param {Results} results */
function row({ bot_version: version, game, games, wins, draws, losses, last_played_at: last }) {
  return [
    [h("bdi", version), h("p.note", `${gameName(game)} · ${day(last)}`)],
    [wins, draws, losses].map((count) => number(count)).join("\u2060–\u2060"),
    h("b", number((wins + draws / 2) / games, { style: "percent" })),
  ];
}
