// The wait for a link's next visitors. Leaving its screen ends the wait; reloading it does not.

import { placeAt } from "../challenges/seating.js";
import { account } from "../core/account.js";
import { Api } from "../core/api.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { listOf, t } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { alertSwitches } from "../frame/alert-switches.js";
import { USUAL_BOT } from "../lobby/start-buttons.js";
import { button } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { nameOf } from "../ui/players.js";
import { linkAddress } from "./wording.js";

/**
 * Asks for a match against the bot, or with none against the next visitors.
 * @param {Api} api
 * @param {LinkMention} link
 * @param {string} [bot]
 * @param {string} [challenge] The one that the visitor waits in, whose match may have just begun.
 * @returns {Promise<Gathering>}
 */
export function playByLink(api, link, bot, challenge) {
  return api.create(path`/v1/links/${link.id}/play`, { bot, challenge });
}

/** Returns the address of its match, or else of the wait for it. @param {Gathering} challenge */
export function whereNext({ id, match }) {
  return match ? path`#/matches/${match}` : path`#/challenges/${id}`;
}

/**
 * @param {Api} api
 * @param {import("../challenges/screen.js").Room} room
 * @param {LinkMention} link
 */
export function linkWait(api, room, link) {
  const { game, url } = room;
  const isFirst = () => room.latest.challenger.name === account.name;
  const isPlayer = () =>
    room.latest.seats
      ? placeAt(room.latest)
      : isFirst() || room.latest.opponent?.name === account.name;

  /** It outlasts the screen. If a match has begun just then, the player is taken to it. */
  async function leave() {
    const lasting = new Api(new AbortController().signal);
    try {
      await (isFirst() ? lasting.delete(url) : lasting.post(`${url}/leave`));
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.status !== 409) throw problem;
      const { match } = await lasting.get(url, {});
      if (match) go(path`#/matches/${match}`);
    }
  }
  api.signal.addEventListener("abort", () => {
    if (room.latest.status === "open" && isPlayer()) run(leave);
  });

  /** If the link has closed, its own screen says so. @param {string} [bot] */
  async function join(bot) {
    try {
      const news = await playByLink(api, link, bot, bot && room.latest.id);
      if (news.id === room.latest.id) await room.change(Promise.resolve(news));
      else go(whereNext(news), { replace: true });
    } catch (problem) {
      const isGone =
        problem instanceof Problem && ["link_closed", "not_found"].includes(problem.code);
      if (!isGone) throw problem;
      go(linkAddress(link), { replace: true });
    }
  }

  const seated = () => room.latest.seats?.flatMap(({ player }) => player ?? []) ?? [];

  function open() {
    if (!isPlayer()) return h("a.button.primary", { href: linkAddress(link) }, t("inbox.open"));
    return [
      seated().length > 1 && h("p", h("b", listOf(seated().map(nameOf)))),
      h("p.note", t("links.waiting.about")),
      button(
        t(game.seats > 2 ? "links.instead.bots" : "links.instead.bot"),
        () => join(USUAL_BOT),
        {
          kind: "primary",
        },
      ),
      h(
        ".row",
        h("a.button", { href: linkAddress(link) }, t("cancel")),
        guideButton(api, game, room.latest.ruleset),
      ),
      alertSwitches(),
    ];
  }

  function title() {
    const { status, seats } = room.latest;
    if (status !== "open") return t("links.waiting.over");
    if (!seats) return t("links.waiting");
    return t("table.waiting", { count: seats.length - seated().length });
  }

  // The server drops a visitor whose phone slept, and closes a table whose first visitor left.
  return { isPlayer, title, missed: null, open, dropped: () => run(() => join()) };
}
