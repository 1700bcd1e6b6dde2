// How a match ended, and what to do next.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";
import { ratingChange } from "../ui/players.js";
import { namesIn, reason, verdict } from "./story.js";

export function resultPanel(api, game, match) {
  const { id, result, seat, players } = match;
  const names = namesIn(match);
  const me = players[seat];

  async function rematch() {
    const challenge = await api.create(path`/v1/matches/${id}/rematch`);
    go(challenge.match ? path`#/matches/${challenge.match}` : path`#/challenges/${challenge.id}`);
  }

  return h(
    "section.panel.result",
    {
      tabindex: -1,
      "data-refuge": true,
      class: { won: result?.winners.includes(seat) },
      created: reveal,
    },
    h(
      "div",
      { role: "status" },
      h("h2", verdict(match, names, seat)),
      h("p", reason(game, match, names)),
      me?.rating_change != null &&
        h(
          "p.new-rating",
          t("result.rating"),
          " ",
          h("b", Math.round(me.rating + me.rating_change)),
          " ",
          ratingChange(me),
        ),
    ),
    h(
      ".row",
      me && button(t("result.rematch"), rematch, { kind: "primary" }),
      h("a.button", { href: path`#/replays/${id}` }, t("replay.title")),
      h("a.button", { href: "#/" }, t("to_lobby")),
    ),
  );
}

// On a phone the player may have scrolled down to the hand.
function reveal(panel) {
  scrollTo(0, 0);
  panel.focus({ preventScroll: true });
}
