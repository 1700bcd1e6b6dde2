// How a match ended, and what to do next.

import { placeAt } from "../challenges/seating.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { feedbackForm } from "../links/feedback.js";
import { linkAddress, versionName } from "../links/wording.js";
import { button } from "../ui/controls.js";
import { isHouseBot, namesIn, ratingChange } from "../ui/players.js";
import { backToOrigin, origin } from "./afterwards.js";
import { reason, verdict } from "./story.js";

/**
 * Gives a view of a match that is over.
 * @param {Api} api
 * @param {Game} game
 */
export function resultPanel(api, game) {
  let isOpponentGone = false;
  /** @type {(() => Drawn) | undefined} */
  let feedback;

  /** @param {string} id */
  async function rematch(id) {
    try {
      const offer = await api.create(path`/v1/matches/${id}/rematch`);
      go(offer.match ? path`#/matches/${offer.match}` : path`#/challenges/${offer.id}`);
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.code !== "not_found") throw problem;
      isOpponentGone = true;
    }
  }

  /** Takes the same position up again, against the same bot. @param {Match} match */
  async function tryAgain({ from, players }) {
    const bot = players.find(isHouseBot)?.name;
    const made = await api.create("/v1/matches", { game: game.id, bot, from });
    go(path`#/matches/${made.id}`);
  }

  /** @param {Match} match */
  function next(match) {
    const { id, seat, players, tournament, from } = match;
    if (tournament) {
      return h("a.button.primary", { href: path`#/tournaments/${tournament}` }, t("to_tournament"));
    }
    if (seat === null) return null;
    if (from) return button(t("review.learn.do.again"), () => tryAgain(match), { kind: "primary" });
    // At a table, a closed account leaves a free seat.
    if (isOpponentGone || (game.seats === 2 && players.some(({ name }) => name === null))) {
      return h("p.note", { role: "status" }, t("result.opponent_gone"));
    }
    // On a phone, the inbox is below the screen's edge.
    const { challenges = [], tables = [] } = account.me ?? {};
    const unanswered = tables.filter((/** @type {Gathering} */ it) => !placeAt(it)?.accepted);
    const isOffered = [...challenges, ...unanswered].some(
      (/** @type {Json} */ it) => it.rematch_of === id && it.challenger.id !== players[seat].id,
    );
    const label = t(isOffered ? "result.accept_rematch" : "result.rematch");
    return button(label, () => rematch(id), { kind: match.link && !isOffered ? "" : "primary" });
  }

  return (/** @type {Match} */ match) => {
    const { result, seat, players } = match;
    const names = namesIn(match);
    const link = seat === null ? null : match.link;
    if (link && result) feedback ??= feedbackForm(match, link);
    return h(
      "section.panel.result",
      {
        tabindex: -1,
        "data-refuge": true,
        class: { won: seat !== null && result?.winners.includes(seat) },
        created: (/** @type {HTMLElement} */ panel) => panel.focus({ preventScroll: true }),
      },
      h(
        "div",
        { role: "status" },
        h("h2", verdict(game, match, names, seat)),
        h("p", reason(game, match, names)),
        match.link && h("p.note", t("terms.ruleset", { name: versionName(match) })),
        origin(match),
        seat !== null && rating(players[seat]),
      ),
      feedback?.(),
      h(
        ".row",
        link && h("a.button.primary", { href: linkAddress(link) }, t("links.again")),
        next(match),
        backToOrigin(match),
        wasPlayed(match) && h("a.button", { href: path`#/reviews/${match.id}` }, t("review.title")),
        !link && h("a.button", { href: "#/", class: { wide: !match.tournament } }, t("to_lobby")),
      ),
    );
  };
}

/** A match that is called off before any move ends at its second version. @param {Match} match */
function wasPlayed({ result, version }) {
  return result !== null || version > 2;
}

/** @param {Seat} me */
function rating(me) {
  const { rating: before, rating_change: change, unrated_reason: why } = me;
  if (why) return h("p.new-rating", t("result.uncounted"), " ", tOr("", `unrated.${why}`));
  if (change === null) return null;
  const after = h("b", Math.round(before + change));
  return h("p.new-rating", t("result.rating"), " ", after, " ", ratingChange(me));
}
