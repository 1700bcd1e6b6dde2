// Challenges to a player by name: from a profile, and from the list of bots that are online.

import { asPlayer, nameField } from "../account/name-field.js";
import { gameOf } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { chosenTerms, clockChoice, gameChoice } from "../lobby/usual-terms.js";
import { button } from "../ui/controls.js";
import { playerLink } from "../ui/players.js";
import { refreshed } from "../ui/refreshed.js";

/** @typedef {Named & { online: boolean, ratings: Record<string, { rating: number }> }} Listed */

const FIRST_BOTS = 6;

/**
 * For a profile other than one's own.
 *
 * @param {Api} api
 * @param {Listed} player
 */
export function challengePanel(api, player) {
  if (player.name === account.name) return null;
  return h(
    "section.panel",
    h(
      ".row",
      h("h2", t("challenging.title")),
      h("span.tag", t(player.online ? "challenging.online" : "challenging.offline")),
    ),
    nameField(() => challenge(api, player)),
    h(".row", gameChoice(), clockChoice()),
    challengeButton(api, player, "primary"),
  );
}

/**
 * Gives a view, for a screen that has the name field and the choice of game and clock.
 *
 * @param {Api} api
 */
export function onlineBots(api) {
  let wanted = FIRST_BOTS;
  const listed = refreshed(api, async () => {
    /** @type {Listed[]} */
    const bots = [];
    let cursor = null;
    do {
      const limit = Math.min(200, wanted - bots.length);
      const page = await api.get("/v1/players", { bot: true, online: true, limit, cursor });
      bots.push(...page.items);
      cursor = page.next;
    } while (cursor && bots.length < wanted);
    return { bots, hasMore: Boolean(cursor) };
  });

  function showMore() {
    wanted *= 4;
    return listed.refresh();
  }

  const entry = (/** @type {Listed} */ bot) =>
    h(
      "li.entry",
      { key: bot.id },
      h("span.main", playerLink(bot), h("span.rating", bot.ratings[chosenTerms().game]?.rating)),
      bot.name !== account.name && challengeButton(api, bot, ""),
    );

  return () =>
    h(
      "section.panel.online-bots",
      h("h2", t("challenging.bots")),
      h(
        "p.note",
        t(listed.value?.bots.length ? "challenging.bots.about" : "challenging.bots.none"),
      ),
      Boolean(listed.value?.bots.length) && h("ul.entries", listed.value?.bots.map(entry)),
      listed.value?.hasMore && button(t("more"), showMore),
    );
}

/**
 * @param {Api} api
 * @param {Named} player
 * @param {string} kind
 */
function challengeButton(api, player, kind) {
  const options = { kind, "aria-label": t("challenging.named", { name: player.name }) };
  return button(t("challenging.send"), () => challenge(api, player), options);
}

/**
 * @param {Api} api
 * @param {{ name: string | null }} player
 */
export function challenge(api, { name }, terms = chosenTerms()) {
  return asPlayer(api, async () => {
    const free = Array(gameOf(terms.game).seats - 2).fill(null);
    const who = free.length ? { seats: [account.name, name, ...free] } : { opponent: name };
    const { id, match } = await api.create("/v1/challenges", { ...terms, ...who });
    go(match ? path`#/matches/${match}` : path`#/challenges/${id}`);
  });
}
