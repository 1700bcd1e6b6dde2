// A match that was taken up from another: what it counts for, and the way back.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { placeAddress } from "../review/address.js";
import { isHouseBot } from "../ui/players.js";

/** Says that it was taken up from another match, and so is nobody's result. @param {Match} match */
export function origin({ from }) {
  return from && h("p.note", t("result.taken_up"));
}

/** Returns the address of that position in the other match's review, or null. @param {Match} match */
export function originAddress({ from, players }) {
  const seat = players.findIndex((player) => !isHouseBot(player));
  return from && placeAddress(from.match, { step: from.index, seat });
}

/** @param {Match} match */
export function backToOrigin(match) {
  return match.from && h("a.button", { href: originAddress(match) }, t("review.back_to_origin"));
}
