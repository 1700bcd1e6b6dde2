// One tournament, for its players, its organiser and spectators.

import { gameOf } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { moment, number, t } from "../core/language.js";
import { path } from "../core/request.js";
import { lessonOffer } from "../lessons/offer.js";
import { button, menu } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/players.js";
import { showCard } from "./card.js";
import { deskPanel, isDirected } from "./desk.js";
import { entryControls } from "./entry.js";
import { followTournament } from "./following.js";
import { lossesPanel } from "./losses.js";
import { sharePanel } from "./sharing.js";
import { nameList, pairingList, standingsTable } from "./tables.js";
import { trendPanels } from "./trend.js";
import {
  headline,
  isMe,
  isUnfinished,
  mishaps,
  reportAddress,
  stopReason,
  termsLine,
  weakened,
} from "./wording.js";

const FIRST_ROWS = 40;

/**
 * @param {Api} api
 * @param {string} id
 */
export async function overviewScreen(api, id) {
  const url = path`/v1/tournaments/${id}`;
  /** @type {Tournament} */
  let tournament = await api.get(url);
  /** An earlier round that the visitor has asked for. @type {{ round: number, pairings: Pairing[] } | null} */
  let earlier = null;
  let rows = FIRST_ROWS;
  const game = gameOf(tournament.game);

  /** @param {Tournament} news */
  function hear(news) {
    if (news.version >= tournament.version) tournament = news;
  }
  followTournament(api, id, hear);
  const desk = deskPanel(api, id, hear);

  /** @param {number} round */
  async function showRound(round) {
    const isLatest = round === tournament.round;
    earlier = isLatest ? null : { round, pairings: (await api.get(url, { round })).pairings };
  }

  const more = (/** @type {unknown[]} */ list) =>
    list.length > rows && button(t("more"), () => (rows *= 4));

  function entrants() {
    const { standings, invited } = tournament;
    return h(
      "section.panel",
      h("h2", t("tournament.entrants", { count: standings.length })),
      nameList(standings),
      invited.length > 0 &&
        !isDirected(tournament) && [h("h3", t("tournament.invited")), nameList(invited)],
    );
  }

  function results() {
    const { standings, round, system } = tournament;
    const pairings = earlier?.pairings ?? tournament.pairings;
    const isMine = (/** @type {Pairing} */ { players }) => players.some(isMe);
    const rounds = Array.from({ length: round }, (_, index) => [index + 1, number(index + 1)]);
    return h(
      ".columns.results",
      h(
        "section.panel",
        h("h2", t("tournament.standings")),
        standingsTable(
          tournament,
          standings.filter((row, index) => index < rows || isMe(row)),
          (row) => showCard(api, () => tournament, row),
        ),
        more(standings),
        h("p.note", t(`tournament.tiebreaks.${system}`)),
      ),
      h(
        "section.panel",
        h(
          ".row.spread",
          h("h2", t("tournament.pairings")),
          round > 1 && menu(t("tournament.round"), rounds, earlier?.round ?? round, showRound),
        ),
        pairingList(pairings.filter((pairing, index) => index < rows || isMine(pairing))),
        more(pairings),
      ),
    );
  }

  function links() {
    const { round, previous, next } = tournament;
    const link = (/** @type {string} */ href, /** @type {unknown} */ label) =>
      h("a.button.quiet", { href }, label);
    return h(
      ".row.links",
      guideButton(api, game, /** @type {any} */ (tournament.ruleset)),
      link(path`#/tournaments/${id}/projector`, t("tournament.projector")),
      round > 0 && [
        link(reportAddress(tournament), t("tournament.report")),
        link(`${url}/standings.csv`, [icon("download"), t("tournament.csv")]),
      ],
      previous && link(path`#/tournaments/${previous}`, t("tournament.previous")),
      next && link(path`#/tournaments/${next}`, t("tournament.next")),
    );
  }

  return {
    subject: id,
    title: () => tournament.name,
    view: () => [
      h(
        ".intro",
        h("h1", h("bdi", tournament.name)),
        h("p", termsLine(tournament)),
        tournament.tested && h("p", t("tournament.tests", { name: nameOf(tournament.tested) })),
        h(
          "p.note",
          t("tournament.organised_by", { name: nameOf(tournament.organiser) }),
          tournament.started_at && ` · ${moment(tournament.started_at)}`,
        ),
      ),
      h(
        ".columns.top",
        h(
          ".stack",
          h(
            "section.panel.now",
            h("h2", headline(tournament)),
            stopReason(tournament) && h("p", stopReason(tournament)),
            tournament.regressions.map((found) => h("p.fault", weakened(found))),
            mishaps(tournament).map((line) => h("p.fault", line)),
            entryControls(api, tournament, hear),
            tournament.status === "open" && !isDirected(tournament) && lessonOffer(api, game),
            links(),
          ),
          trendPanels(tournament),
        ),
        isDirected(tournament) && desk(tournament),
      ),
      tournament.round > 0 && results(),
      lossesPanel(tournament),
      isUnfinished(tournament) &&
        (tournament.open || tournament.invited.length > 0) &&
        sharePanel(tournament),
      tournament.round === 0 && entrants(),
    ],
  };
}
