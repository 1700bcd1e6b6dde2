// The players, the near one on the left, with their clocks where the match has them.

import { sideOf } from "../boards/seats.js";
import { h } from "../core/dom.js";
import { stopwatch, t } from "../core/language.js";
import { icon } from "../ui/icons.js";
import { isHidden, namesIn, playerLink, ratingChange } from "../ui/players.js";

/** @import { Clocks } from "./clocks.js" */

const SHORT_SECONDS = 20;

/**
 * @param {Game} game
 * @param {Match} match
 * @param {{ view: Json, near: number }} table
 * @param {number | null} mover
 * @param {Clocks} [clocks]
 */
export function scoreboard(game, match, { view, near }, mover, clocks) {
  const rows = game.lineup?.(view) ?? [{ seats: [0, 1] }];
  const isCrowded = rows.length > 1;
  const names = namesIn(match);
  /** @param {number} seat */
  const side = (seat) => {
    const player = match.players[seat];
    const rating = player.rating != null && !isHidden(player) && Math.round(player.rating);
    return h(
      `.side.${sideOf(seat, near)}`,
      { "data-seat": seat, class: { moving: seat === mover } },
      h(
        ".who",
        isCrowded && seat === match.seat && [icon("person"), h("span.unseen", t("match.you"))],
        playerLink(player, names[seat]),
        game.ranked && h("span.rating", rating, " ", ratingChange(player)),
      ),
      clocks && clock(clocks, seat, seat === mover),
    );
  };
  const row = (/** @type {Row} */ { label, seats }) => [
    side(seats[near % 2]),
    label && h("span.role", label),
    side(seats[1 - (near % 2)]),
  ];
  return h(
    "section.scoreboard",
    { "aria-label": t("match.players"), class: { crowded: isCrowded } },
    rows.map(row),
  );
}

/**
 * @param {Clocks} clocks
 * @param {number} seat
 * @param {boolean} isToMove
 */
function clock(clocks, seat, isToMove) {
  const seconds = clocks.secondsLeft(seat);
  const halted = isToMove && clocks.state !== "running";
  return h(
    "span.clock",
    { role: "timer", class: { halted, short: isToMove && seconds < SHORT_SECONDS } },
    halted && icon("pause"),
    stopwatch(Math.ceil(seconds)),
  );
}
