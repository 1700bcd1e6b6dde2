// The ways into a game's lesson. A newcomer is offered it until they open it, decline it or play.

import { account } from "../core/account.js";
import { focusOn, run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";
import { preferences } from "../core/saved.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/**
 * By game, the address from which its lesson was opened.
 * @type {Map<string, string>}
 */
export const origins = new Map();

/** The histories that have been asked for since the page loaded. */
const asked = new Set();

addEventListener("account-news", () => {
  for (const { game } of account.me?.matches ?? []) meet(game);
});

/** @param {string} id */
export function hasMet(id) {
  return preferences.value.gamesMet.includes(id);
}

/**
 * Ends the offer for that game.
 * @param {string} id
 */
export function meet(id) {
  if (!hasMet(id)) preferences.update({ gamesMet: [...preferences.value.gamesMet, id] });
}

/**
 * Ends the offer if the account has played the game, perhaps on another device.
 * @param {Api} api
 * @param {Game} game
 */
export async function checkHistory(api, { id, lesson }) {
  const { name: player } = account;
  if (!lesson || !player || hasMet(id) || asked.has(`${player} ${id}`)) return;
  asked.add(`${player} ${id}`);
  // At worst, somebody who has played is offered the lesson.
  const page = await api.get("/v1/matches", { player, game: id, limit: 1 }).catch(() => null);
  if (page?.items.length) meet(id);
}

/**
 * @param {Api} api
 * @param {Game} game
 */
export function lessonOffer(api, game) {
  if (!game.lesson || hasMet(game.id)) return null;
  const key = `${account.name} ${game.id}`;
  const decline = () => {
    meet(game.id);
    focusOn("main");
  };
  return h(
    ".lesson-offer",
    { key, created: () => run(() => checkHistory(api, game)) },
    lessonLink(game.id, t("lesson.offer")),
    button(icon("close"), decline, { kind: "quiet", "aria-label": t("lesson.decline") }),
  );
}

/**
 * @param {string} id
 * @param {string} label
 */
export function lessonLink(id, label) {
  const onclick = () => origins.set(id, current.screen?.wayBack || location.hash);
  return h("a.button.to-lesson", { href: path`#/lessons/${id}`, onclick }, label, icon("forward"));
}
