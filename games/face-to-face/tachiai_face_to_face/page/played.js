// Each seat's cards, with those already laid filled in.

import { h } from "/static/core/dom.js";
import { listOf, t } from "/static/core/language.js";

const CARDS = Array.from({ length: 58 }, (_, index) => index + 2);

export function playedCards({ view, near, names }) {
  const tally = (seat, place) => {
    const { played } = view.players[seat];
    const cell = (card) => h("span", { class: { laid: played.includes(card) } }, card);
    const spoken = played.length ? listOf(played) : t("face-to-face.none_played");
    return h(
      `.tally.${place}`,
      h(
        "p",
        h("bdi", names[seat]),
        h("span.note", t("face-to-face.played_count", { count: played.length })),
      ),
      h(".cells", { role: "img", "aria-label": spoken }, CARDS.map(cell)),
    );
  };
  return h(
    "section.f2f-played",
    h("h2.label", t("face-to-face.played")),
    tally(near, "near"),
    tally(1 - near, "far"),
  );
}
