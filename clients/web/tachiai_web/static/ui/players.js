// How a player is named, wherever one appears.

import { h } from "../core/dom.js";
import { signed, t } from "../core/language.js";
import { path } from "../core/request.js";

/** A deleted account has no name. */
export function nameOf(player) {
  return player?.name ?? t("player.anonymous");
}

export function playerName(player) {
  return h("span.player", h("bdi", nameOf(player)), player.bot && botMark());
}

export function playerLink(player) {
  if (!player.name) return playerName(player);
  const link = h("a", { href: path`#/players/${player.name}` }, h("bdi", player.name));
  return h("span.player", link, player.bot && botMark());
}

export function botMark() {
  return h("span.tag", t("player.bot"));
}

export function ratingChange({ rating_change: change }) {
  if (change == null) return null;
  return h("span.change", { class: { gain: change > 0, loss: change < 0 } }, signed(change));
}
