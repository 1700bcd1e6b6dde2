// One player's rounds, with what each adds to the points and the tie-breaks.

import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { table } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { nameOf, playerName } from "../ui/players.js";
import { tiebreakHeading } from "./tables.js";
import { points } from "./wording.js";

/**
 * Shows it in a dialog, which keeps up with the tournament.
 *
 * @param {Api} api
 * @param {() => Tournament} latest
 * @param {Named} player
 */
export async function showCard(api, latest, player) {
  const ask = () => api.get(path`/v1/tournaments/${latest().id}`, { player: player.name });
  /** The rows and the totals come from one answer, so that they agree. @type {Tournament} */
  let shown = await ask();
  let asked = shown.version;
  showDialog(nameOf(player), () => {
    if (latest().version > asked) {
      asked = latest().version;
      run(async () => (shown = await ask()));
    }
    return [
      rounds(shown, player),
      h("p", h("a", { href: path`#/players/${player.name}` }, t("player.mine"))),
    ];
  });
}

/** @type {(tournament: Tournament, player: Named) => Drawn} */
function rounds({ card, standings, system }, player) {
  const own = standings.find(({ id }) => id === player.id);
  if (!card || !own) return null;
  const isSwiss = system === "swiss";
  const names = system === "gauntlet" ? [] : Object.keys(own.tiebreaks);
  const figures = (/** @type {Standing | CardRound} */ row) =>
    [row.points, ...names.map((name) => row.tiebreaks[name])].map((it) =>
      it === undefined ? "–" : points(it),
    );
  const isDecided = (/** @type {CardRound} */ row) => !["waiting", "live"].includes(row.status);
  const rows = card.rounds.map((row) => [
    opponent(row, isSwiss),
    ...figures(row).map((figure) => (isDecided(row) || figure !== "0" ? figure : "–")),
  ]);
  const bases = new Set(isSwiss ? card.rounds.map(({ basis }) => basis) : []);
  return h(
    ".stack.scorecard",
    table(
      t("card.rounds"),
      [t("card.opponent"), t("tournament.points"), ...names.map(tiebreakHeading)],
      [...rows, [t("card.total"), ...figures(own)]],
    ),
    h(
      "ul.note",
      names.map((name) => h("li", t(`tiebreak.${name}.about`))),
      bases.has("unplayed") && h("li", "* ", t("tiebreak.unplayed")),
      bases.has("dropped") && h("li", "† ", t("tiebreak.dropped")),
    ),
  );
}

/** @type {(row: CardRound, isSwiss: boolean) => Drawn} */
function opponent({ round, opponent: other, status, matches, basis }, isSwiss) {
  const name = other && playerName(other);
  return h(
    ".leader",
    isSwiss && h("span.rank", round),
    h(
      "span.entrant",
      matches.length ? h("a", { href: path`#/matches/${matches.at(-1)}` }, name) : name,
      status !== "played" && h("span.note", t(`tournament.pairing.${status}`)),
      isSwiss && { unplayed: "*", dropped: "†", opponent: null }[basis ?? "opponent"],
    ),
  );
}
