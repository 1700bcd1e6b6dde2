// The matches that players' bots lost in a tournament, each a link to its replay.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { faultTag, replayAddress } from "../match/faults.js";
import { nameOf, playerName } from "../ui/players.js";

/** With more bots than this, each one's list starts folded. */
const MOST_UNFOLDED = 2;

/** @param {Tournament} tournament */
export function lossesPanel({ losses = [] }) {
  if (!losses.length) return null;
  const list = (/** @type {Losses} */ { player, count, faults, matches }) =>
    h(
      "details",
      { key: player.id, open: losses.length <= MOST_UNFOLDED },
      h(
        "summary",
        t("tournament.losses.of", { name: nameOf(player), count }),
        faults > 0 && [" ", t("tournament.losses.faults", { count: faults })],
      ),
      h("ul.entries", matches.map(entry)),
      count > matches.length && h("p.note", t("tournament.losses.some", { count: matches.length })),
    );
  return h("section.panel.losses", h("h2", t("tournament.losses")), losses.map(list));
}

/** @param {Losses["matches"][number]} match */
function entry({ id, opponent, fault }) {
  return h(
    "li",
    { key: id },
    h(
      "a.entry",
      { href: replayAddress(id, fault) },
      h("span.main", h("span.note", t("versus")), playerName(opponent), faultTag(fault)),
      h("span.note", t("replay.title")),
    ),
  );
}
