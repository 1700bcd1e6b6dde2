// Lists of tournaments: a few in the lobby, and all of them on a screen of their own.

import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { moment, t } from "../core/language.js";
import { path } from "../core/request.js";
import { openList } from "../ui/pages.js";
import { refreshed } from "../ui/refreshed.js";
import { weakerTag } from "./tables.js";
import { stage } from "./wording.js";

const IN_THE_LOBBY = 5;

/** @param {Api} api */
export function lobbyTournaments(api) {
  const listed = refreshed(api, async () => {
    const lists = ["open", "running"].map((status) => api.get("/v1/tournaments", { status }));
    /** @type {TournamentSummary[]} */
    const all = (await Promise.all(lists)).flatMap(({ items }) => items);
    const interest = (/** @type {TournamentSummary} */ it) =>
      2 * Number(Boolean(it.entry)) + Number(it.open);
    return all.sort((a, b) => interest(b) - interest(a)).slice(0, IN_THE_LOBBY);
  });
  return () =>
    h(
      "section.panel",
      h("h2", t("nav.tournaments")),
      listed.value && entries(listed.value),
      h(".row", newButton(""), h("a.button.quiet", { href: "#/tournaments" }, t("tournament.all"))),
    );
}

/** @param {Api} api */
export async function listScreen(api) {
  const queries = Object.entries({
    ...(account.name && { mine: { player: account.name, limit: 5 } }),
    open: { status: "open", limit: 20 },
    running: { status: "running", limit: 20 },
    finished: { status: "finished", limit: 10 },
  });
  const lists = await Promise.all(queries.map(([, it]) => openList(api, "/v1/tournaments", it)));
  return {
    title: () => t("nav.tournaments"),
    view: () => [
      h(".intro", h("h1", t("nav.tournaments")), h("p", t("tournament.lead"))),
      h(".row", newButton(".primary")),
      lists.every(({ items }) => !items.length) && entries([]),
      lists.map(
        ({ items, more }, index) =>
          items.length > 0 &&
          h(
            "section.stack",
            h("h2", t(`tournament.list.${queries[index][0]}`)),
            entries(items),
            more(),
          ),
      ),
    ],
  };
}

/** @param {string} kind */
function newButton(kind) {
  return h(`a.button${kind}`, { href: "#/tournaments/new" }, t("tournament.new"));
}

/** @param {TournamentSummary[]} tournaments */
function entries(tournaments) {
  if (!tournaments.length) return h("p.note", t("tournament.none"));
  return h("ul.entries", tournaments.map(entry));
}

/** @param {TournamentSummary} tournament */
function entry(tournament) {
  const { id, name, game, system, entry: own, entrant_count: count } = tournament;
  const facts = [gameName(game), t(`tournament.system.${system}`)];
  const began = tournament.started_at && moment(tournament.started_at);
  return h(
    "li",
    { key: id },
    h(
      "a.entry",
      { href: path`#/tournaments/${id}` },
      h(
        "span.main",
        h("bdi", name),
        own && h("span.tag", t(`tournament.entry.${own}`)),
        tournament.weaker && weakerTag(),
      ),
      h(
        "span.note",
        [...facts, t("tournament.entrants", { count }), stage(tournament), began]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
  );
}
