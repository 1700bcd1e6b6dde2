// An invitation, a table or the wait at a link, until it closes. Its players then go to the match.

import { GAMES, gameName, gameOf } from "../boards/registry.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { listOf, t } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { alertFound } from "../frame/alerts.js";
import { linkWait } from "../links/waiting.js";
import { linkAddress, seenBy, versionName } from "../links/wording.js";
import { waitingRoom } from "../ui/waiting-room.js";
import { invitation } from "./invitation.js";
import { table } from "./table.js";

/**
 * @typedef {object} Room What each of the three is given.
 * @property {Game} game
 * @property {string} url
 * @property {Gathering} latest
 * @property {(request: Promise<Gathering>) => Promise<void>} change
 * @property {(request: Promise<Gathering>) => Promise<void>} leave
 */

/** What `tachiai connect` says when its flags refuse a challenge, with the words for each. */
const STOCK_REASONS = new Map([
  ["This bot takes no challenges.", "declined.any"],
  ["This bot takes only other bots' challenges.", "declined.people"],
  ["This bot takes only certain players' challenges.", "declined.you"],
]);

/** Any other reason is the player's own text, and is quoted. @param {string} reason */
function wordDecline(reason) {
  const key = STOCK_REASONS.get(reason);
  if (key) return t(key);
  const ids = reason.match(/^This bot plays only (.+)\.$/)?.[1].split(" and ");
  if (ids?.every((id) => GAMES.some((game) => game.id === id))) {
    return t("declined.game", { games: listOf(ids.map(gameName)) });
  }
  return h("q", h("bdi", reason));
}

/**
 * @param {Api} api
 * @param {string} id
 */
export async function challengeScreen(api, id) {
  const url = path`/v1/challenges/${id}`;
  /** @type {Gathering} */
  const latest = await api.get(url);
  /** @type {Room} */
  const room = { game: gameOf(latest.game), url, latest, change, leave };
  const { link } = latest;
  const isAtLink = link && !latest.rematch_of;
  const kind = isAtLink
    ? linkWait(api, room, link)
    : await (latest.seats ? table : invitation)(api, room);
  const exit = link ? linkAddress(link) : "#/";
  const isOpen = () => room.latest.status === "open";

  /** @param {Gathering} news */
  function hear(news) {
    if (news.version < room.latest.version) return;
    const wasOpen = isOpen();
    const wasWaiting = wasOpen && kind.isPlayer();
    room.latest = news;
    const isStillIn = kind.isPlayer() && (isOpen() || news.match);
    if (wasWaiting && !isStillIn && "dropped" in kind) kind.dropped();
    if (!news.match || !kind.isPlayer()) return;
    if (wasOpen) alertFound({ id: news.match, game: news.game });
    go(path`#/matches/${news.match}`, { replace: true });
  }

  /**
   * If it has closed meanwhile, the screen says so. Other refusals get a notice.
   * @param {Promise<Gathering>} request
   */
  async function change(request) {
    try {
      hear(await request);
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.status !== 409) throw problem;
      hear(await api.get(url));
      if (isOpen()) throw problem;
    }
  }

  /** @param {Promise<Gathering>} request */
  async function leave(request) {
    await change(request);
    if (!room.latest.match) go(exit);
  }

  run(async () => {
    // At a link, only requests show that the visitor is still there.
    const hidden = () => (!kind.isPlayer() ? "rest" : isAtLink ? "ask" : "listen");
    for await (const news of api.follow(url, { hidden })) {
      hear(news);
      if (!isOpen()) break;
    }
  });

  function closed() {
    const { decline_reason: reason, match } = room.latest;
    return [
      reason && h("p", wordDecline(reason)),
      match && !kind.isPlayer() && kind.missed?.(),
      h(
        ".row",
        h(
          "a.button.primary",
          { href: exit },
          link ? t("links.back", { name: versionName(latest) }) : t("to_lobby"),
        ),
        match && h("a.button", { href: path`#/matches/${match}` }, t("nav.watch")),
      ),
    ];
  }

  const content = () => (isOpen() ? [link && seenBy(link), kind.open()] : closed());
  const view = () => waitingRoom(room.latest, kind.title(), isOpen(), content());
  return { subject: id, wayBack: isAtLink && exit, title: kind.title, view };
}
