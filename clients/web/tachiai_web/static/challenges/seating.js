// The seats of a table that is still filling, side by side.

import { gameOf } from "../boards/registry.js";
import { isDoubles } from "../boards/seats.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/players.js";

/**
 * @typedef {object} Deeds What the visitor may do with a seat. Only a host has the last two.
 * @property {(seat: number) => unknown} sit
 * @property {(seat: number) => unknown} [seatBot]
 * @property {(seat: number) => unknown} [free]
 */

/**
 * The visitor's own seat, taken or only kept for them.
 * @param {Gathering} table
 */
export function placeAt({ seats }) {
  return seats.find(({ player }) => player?.name && player.name === account.name);
}

/**
 * @param {Gathering} table
 * @param {Deeds} deeds
 */
export function seating(table, deeds) {
  const game = gameOf(table.game);
  const side = (/** @type {number[]} */ seats, /** @type {number} */ index) =>
    h(
      `section.${index ? "far" : "near"}`,
      h("h2.label", t(isDoubles(game) ? "table.side" : "table.party", { number: index + 1 })),
      h(
        "ul",
        seats.map((seat) => h("li", { "data-seat": seat }, place(table, seat, deeds))),
      ),
    );
  return h(".seating", game.sides.map(side));
}

/**
 * @param {Gathering} table
 * @param {number} seat
 * @param {Deeds} deeds
 */
function place(table, seat, { sit, seatBot, free }) {
  const { player, accepted } = table.seats[seat];
  if (!player) {
    return [
      button(t("table.sit"), () => sit(seat), {
        key: "sit",
        kind: placeAt(table) ? "" : "primary",
      }),
      seatBot && button(t("table.add_bot"), () => seatBot(seat), { key: "bot" }),
    ];
  }
  const isOwn = table.seats[seat] === placeAt(table);
  const answer = accepted ? "table.ready" : "table.invited";
  const standing = [t(isOwn ? "match.you" : answer), player.bot && ` · ${t("player.bot")}`];
  const label = t("table.remove", { name: nameOf(player) });
  return [
    h(
      ".sitter",
      { key: "sitter" },
      h("span.player", h("bdi", nameOf(player))),
      h("span.note", standing),
    ),
    !isOwn &&
      free &&
      button(icon("close"), () => free(seat), { key: "free", kind: "quiet", "aria-label": label }),
  ];
}
