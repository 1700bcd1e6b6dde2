// A tournament in large type, for a screen that a whole room reads and nobody touches.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { now } from "../core/time.js";
import { followTournament } from "./following.js";
import { linkTo, qrCode } from "./sharing.js";
import { nameList, pairingList, standingsTable } from "./tables.js";
import { headline, isUnfinished, mishaps, termsLine } from "./wording.js";

const ROWS = 12;
const NAMES = 48;
const PAGE_SECONDS = 8;

/**
 * @param {Api} api
 * @param {string} id
 */
export async function projectorScreen(api, id) {
  /** @type {Tournament} */
  let tournament = await api.get(path`/v1/tournaments/${id}`);
  const opened = now();
  followTournament(api, id, (news) => (tournament = news));

  /**
   * A long list turns its own pages.
   *
   * @template Item
   * @param {string} heading
   * @param {Item[]} items
   * @param {number} size
   * @param {(page: Item[]) => unknown} show
   */
  function paged(heading, items, size, show) {
    const pages = Math.max(1, Math.ceil(items.length / size));
    const page = Math.floor((now() - opened) / PAGE_SECONDS) % pages;
    return h(
      "section",
      h("h2", heading, pages > 1 && h("span.note", ` ${page + 1}/${pages}`)),
      show(items.slice(page * size, (page + 1) * size)),
    );
  }

  function view() {
    const { name, round, standings, pairings } = tournament;
    const mayJoin = isUnfinished(tournament) && tournament.open;
    const liveFirst = pairings.toSorted((a, b) => b.live.length - a.live.length);
    return h(
      ".projector",
      h(
        "header",
        h(
          "div",
          h("h1", h("a", { href: path`#/tournaments/${id}` }, h("bdi", name))),
          h("p.note", termsLine(tournament)),
          mishaps(tournament).map((line) => h("p.note", line)),
        ),
        h("p.headline", headline(tournament)),
        mayJoin && round > 0 && qrCode(tournament),
      ),
      round > 0
        ? [
            paged(t("tournament.standings"), standings, ROWS, (rows) =>
              standingsTable(tournament, rows),
            ),
            paged(t("tournament.pairings"), liveFirst, ROWS, pairingList),
          ]
        : [
            mayJoin && h("section.join", qrCode(tournament), h("p", linkTo(tournament))),
            paged(
              t("tournament.entrants", { count: standings.length }),
              standings,
              NAMES,
              nameList,
            ),
          ],
    );
  }

  return { subject: id, unattended: true, title: () => tournament.name, view };
}
