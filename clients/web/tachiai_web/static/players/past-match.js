// A finished match as a line in a player's history, which opens its replay.

import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { day, t } from "../core/language.js";
import { faultTag, replayAddress } from "../match/faults.js";
import { bySide } from "../match/sides.js";
import { namesIn, playerName, ratingChange, together } from "../ui/players.js";
import { termsOf } from "../ui/terms.js";

/**
 * @param {{ id: string }} player
 * @param {Match} match
 */
export function pastMatch(player, match) {
  const seat = match.players.findIndex(({ id }) => id === player.id);
  const names = namesIn(match);
  const named = match.players.map((each, at) => playerName(each, names[at]));
  const [[, ...partners], ...others] = bySide(match.game, seat, named);
  const winners = match.result?.winners ?? [];
  const decided = winners.includes(seat) ? "won" : "lost";
  const outcome = match.from ? "uncounted" : winners.length ? decided : "drawn";
  const fault = match.fault?.seat === seat ? match.fault.kind : null;
  return h(
    "li",
    { key: match.id },
    h(
      "a.entry",
      { href: replayAddress(match.id, fault) },
      h(
        "span.main",
        h(`span.outcome.${outcome}`, t(`outcome.${outcome}`)),
        partners.length > 0 && [h("span.note", t("with")), together(partners)],
        h("span.note", t("versus")),
        together(others.flat()),
        ratingChange(match.players[seat]),
        faultTag(fault),
      ),
      h("span.note", [gameName(match.game), termsOf(match), day(match.finished_at)].join(" · ")),
    ),
  );
}
