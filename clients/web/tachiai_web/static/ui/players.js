// How a player is named, wherever one appears.

import { h } from "../core/dom.js";
import { signed, t } from "../core/language.js";
import { path } from "../core/request.js";

/** Whether this stands for a player of a queued match who is not yet to be known. */
export function isHidden(player) {
  return player?.id === "hidden";
}

export function isHouseBot({ id }) {
  return Boolean(id?.startsWith("p_house_"));
}

/** A deleted account has no name. */
export function nameOf(player) {
  if (isHidden(player)) return t("player.hidden");
  return player?.name ?? t("player.anonymous");
}

/**
 * Each seat's name. At a table, a house bot has its seat's number, as do players who share a name.
 * So a bot keeps its name in a match that is taken up, whichever seats the other bots fill.
 * @returns {string[]}
 */
export function namesIn({ players }) {
  const names = players.map(nameOf);
  return names.map((name, seat) => {
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    const isNumbered = names.length > 2 && (isShared || isHouseBot(players[seat]));
    return isNumbered ? `${name}\u00a0${seat + 1}` : name;
  });
}

export function playerName(player, name = nameOf(player)) {
  return h("span.player", h("bdi", name), player.bot && botMark());
}

export function playerLink(player, name = nameOf(player)) {
  if (!player.name) return playerName(player, name);
  const link = h("a", { href: path`#/players/${player.name}` }, h("bdi", name));
  return h("span.player", link, player.bot && botMark());
}

/** The drawn names of one side, with "and" between them. */
export function together(drawn) {
  return drawn.map((each, index) => [index > 0 && h("span.note", t("and")), each]);
}

export function botMark() {
  return h("span.tag", t("player.bot"));
}

/** @param {Seat} seat */
export function ratingChange({ rating_change: change, unrated_reason: uncounted }) {
  if (change == null || uncounted) return null;
  return h("span.change", { class: { gain: change > 0, loss: change < 0 } }, signed(change));
}

/** Returns null for a player who is hidden, and for a house bot that the game does not rate. */
export function ratingShown(game, player) {
  const isUnrated = isHouseBot(player) && !game.ratedBots.includes(player.name);
  return player.rating == null || isHidden(player) || isUnrated ? null : Math.round(player.rating);
}
