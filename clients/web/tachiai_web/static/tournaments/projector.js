// A tournament in large type, for a screen that a whole room reads. Nothing on it leads to a hand.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { now } from "../core/time.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { isDirected, runButtons } from "./desk.js";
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
  const hear = (/** @type {Tournament} */ news) => {
    if (news.version >= tournament.version) tournament = news;
  };
  followTournament(api, id, hear);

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
        h(
          ".moment",
          h("p.headline", headline(tournament)),
          isDirected(tournament) &&
            h(
              ".row.controls",
              runButtons(api, tournament, hear),
              h("a.button.quiet", { href: path`#/tournaments/${id}` }, t("desk.title")),
            ),
        ),
        mayJoin && round > 0 && qrCode(tournament),
      ),
      round > 0
        ? [
            paged(t("tournament.standings"), standings, ROWS, (rows) =>
              standingsTable(tournament, rows),
            ),
            paged(t("tournament.pairings"), liveFirst, ROWS, (rows) => pairingList(rows, false)),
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

  return {
    subject: id,
    unattended: true,
    projector: true,
    placesInbox: true,
    title: () => tournament.name,
    view,
  };
}

/**
 * Says how to play with the projector on. It shows no sign-in code, which anybody in the room
 * could scan.
 *
 * @param {{ id: string }} tournament
 */
export function playElsewhere({ id }) {
  showDialog(t("projector.no_hand"), (/** @type {() => void} */ close) => {
    function openWindow() {
      open(path`/#/tournaments/${id}/window`, "_blank", "popup,width=420,height=760");
      close();
    }
    return [
      h("p", t("projector.phone", { name: account.name })),
      h("p", t("projector.window")),
      h(".row.end", button(t("projector.open_window"), openWindow, { kind: "primary" })),
    ];
  });
}
