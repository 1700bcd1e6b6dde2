// What a play link opens: whose version it is, who will see the match, and whom to play.

import { asPlayer, nameField } from "../account/name-field.js";
import { gameOf } from "../boards/registry.js";
import { account } from "../core/account.js";
import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { checkHistory, lessonOffer } from "../lessons/offer.js";
import { levelButton, USUAL_BOT } from "../lobby/start-buttons.js";
import { fetchRuleset } from "../match/story.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { showGuide } from "../ui/guide.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/players.js";
import { posterScreen } from "./poster.js";
import { playByLink, whereNext } from "./waiting.js";
import { linkHeading, seenBy, versionName } from "./wording.js";

/**
 * @param {Api} api
 * @param {string} id
 * @param {string} [part]
 */
export async function linkScreen(api, id, part) {
  /** @type {PlayLink} */
  const link = await api.get(path`/v1/links/${id}`, {});
  if (link.status !== "open") return closedScreen(link);
  if (part === "poster") return posterScreen(link);
  const game = gameOf(link.game);
  const [{ items: bots }, ruleset] = await Promise.all([
    api.get("/v1/bots", {}),
    fetchRuleset(api, game.id, link.ruleset),
    checkHistory(api, game),
  ]);
  /** @type {string[]} Weakest first. */
  const able = bots.flatMap((/** @type {Json} */ it) =>
    it.games.includes(game.id) ? it.name : [],
  );
  const isTable = game.seats > 2;

  /** @param {string} [bot] */
  const play = (bot) => () =>
    asPlayer(api, async () => go(whereNext(await playByLink(api, link, bot)))).catch((problem) => {
      if (!(problem instanceof Problem) || problem.code !== "link_closed") throw problem;
      Object.assign(screen, closedScreen(link));
    });

  const about = (/** @type {string} */ bot) => tOr("", `bot.${bot}.about`, {});
  const other = (/** @type {string} */ bot) =>
    bot !== USUAL_BOT && levelButton(able, bot, about(bot), play(bot));
  const cards = () => void showDialog(t("all_cards"), () => game.cardList?.(ruleset));

  const view = () =>
    h(
      "section.panel.visiting",
      linkHeading(link),
      seenBy(link),
      nameField(() => asPlayer(api, () => focusOn(".level"))) ??
        h("p.note", t("links.playing_as", { name: account.name })),
      button(
        way(isTable ? "links.bots" : "links.bot", `${t(`bot.${USUAL_BOT}`)} · ${about(USUAL_BOT)}`),
        play(USUAL_BOT),
        { kind: "level.primary", "data-bot": USUAL_BOT },
      ),
      button(
        isTable
          ? way("links.visitors", t("links.visitors.about", { count: game.seats }))
          : way("links.visitor", t("links.visitor.about")),
        play(),
        { kind: "level" },
      ),
      lessonOffer(api, game),
      h(
        ".row",
        game.guide && lookUp("help", t("guide.open"), () => showGuide(game, ruleset)),
        game.cardList && lookUp("cards", t("all_cards"), cards),
      ),
      h("details", h("summary", t("links.other_bots")), h(".levels", able.map(other))),
    );
  const screen = { title: () => versionName(link), view };
  return screen;
}

/**
 * @param {string} key
 * @param {string} note
 */
function way(key, note) {
  return [h("b", t(key)), " ", h("span.note", note)];
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => void} open
 */
function lookUp(picture, label, open) {
  return button([icon(picture), label], open, { kind: "quiet" });
}

/** @param {PlayLink} link */
function closedScreen(link) {
  const view = () =>
    h(
      "section.panel.alone",
      h("h1", { "aria-live": "polite" }, t("links.closed")),
      h("p", t("links.closed.about", { version: versionName(link), name: nameOf(link.owner) })),
      h("a.button", { href: "#/" }, t("to_lobby")),
    );
  return { title: () => t("links.closed"), view };
}
