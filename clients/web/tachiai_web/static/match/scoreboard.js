// The players, the near one on the left, with their clocks where the match has them.

import { seatsFrom, sideWith } from "../boards/seats.js";
import { h } from "../core/dom.js";
import { stopwatch, t } from "../core/language.js";
import { icon } from "../ui/icons.js";
import { playerLink, ratingChange, ratingShown } from "../ui/players.js";

/** @import { Clocks } from "./clocks.js" */

const SHORT_SECONDS = 20;

/**
 * @param {Game} game
 * @param {Match} match
 * @param {Pick<Table, "view" | "near" | "names">} table
 * @param {number | null} mover
 * @param {Clocks} [clocks]
 */
export function scoreboard(game, match, { view, near, names }, mover, clocks) {
  const rows = game.lineup?.(view);
  const isNear = (/** @type {number} */ seat) => sideWith(game, near).includes(seat);
  /** @param {number} seat */
  const side = (seat) => {
    const player = match.players[seat];
    return h(
      `.side.${isNear(seat) ? "near" : "far"}`,
      { "data-seat": seat, class: { moving: seat === mover } },
      h(
        ".who",
        game.seats > 2 && seat === match.seat && [icon("person"), h("span.unseen", t("match.you"))],
        playerLink(player, names[seat]),
        game.ranked && h("span.rating", ratingShown(game, player), " ", ratingChange(player)),
      ),
      clocks && clock(clocks, seat, seat === mover),
    );
  };
  const row = (/** @type {Row} */ { label, seats }) => [
    seats.filter(isNear).map(side),
    h("span.role", label),
    seats.filter((seat) => !isNear(seat)).map(side),
  ];
  return h(
    "section.scoreboard",
    {
      "aria-label": t("match.players"),
      class: { crowded: Boolean(rows), listed: !rows && game.seats > 2 },
    },
    rows?.map(row) ?? seatsFrom(near, names).map(side),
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
    halted && icon(clocks.state === "unknown" ? "help" : "pause"),
    stopwatch(Math.ceil(seconds)),
  );
}
