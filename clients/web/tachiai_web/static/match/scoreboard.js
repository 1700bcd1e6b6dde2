// Both players, the near one on the left, with their clocks where the match has them running.

import { h } from "../core/dom.js";
import { stopwatch, t } from "../core/language.js";
import { playerLink, ratingChange } from "../ui/players.js";

const SHORT_SECONDS = 20;

export function scoreboard(players, near, mover, secondsLeft) {
  const side = (seat, place) => {
    const player = players[seat];
    return h(
      `.side.${place}`,
      { class: { moving: seat === mover } },
      h(
        ".who",
        playerLink(player),
        h(
          "span.rating",
          player.rating != null && Math.round(player.rating),
          " ",
          ratingChange(player),
        ),
      ),
      secondsLeft && clock(secondsLeft(seat), seat === mover),
    );
  };
  return h(
    "section.scoreboard",
    { "aria-label": t("match.players") },
    side(near, "near"),
    side(1 - near, "far"),
  );
}

function clock(seconds, running) {
  const short = running && seconds < SHORT_SECONDS;
  return h("span.clock", { role: "timer", class: { short } }, stopwatch(Math.ceil(seconds)));
}
