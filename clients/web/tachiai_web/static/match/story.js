// A match in words: its ruleset, its players' names, its log and how it ended.

import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { nameOf } from "../ui/players.js";

/** The ruleset in full, from its name or from a custom one. */
export async function fetchRuleset(api, gameId, ruleset = "standard") {
  if (typeof ruleset === "string") return api.get(path`/v1/games/${gameId}/rulesets/${ruleset}`);
  return (await api.post(path`/v1/games/${gameId}/rulesets/check`, ruleset)).ruleset;
}

/** `{ type, seat, text }` for each event that is worth a line. */
export function narrate(game, events, story) {
  return events.flatMap((event) => {
    const last = ["game_over", "match_aborted"].includes(event.type);
    const text = last ? ending(game, event, story.names) : game.narrate(event, story);
    return text ? [{ type: event.type, seat: event.seat, text }] : [];
  });
}

export function namesIn({ players }) {
  return players.map(nameOf);
}

/** Who won, and why. Like the two below, it reads a match or a match's last event. */
export function ending(game, ended, names) {
  return `${verdict(ended, names)}. ${reason(game, ended, names)}`.trim();
}

export function verdict({ result }, names, seat = null) {
  if (!result) return t("result.aborted");
  if (!result.winners.length) return t("result.draw");
  if (seat === null) return t("result.winner", { name: names[result.winners[0]] });
  return result.winners.includes(seat) ? t("result.won") : t("result.lost");
}

export function reason(game, { result, abort_reason: cause }, names) {
  if (!result) return tOr("", `aborted.${cause}`);
  const [winner] = result.winners;
  const who = { winner: names[winner], loser: names[1 - winner] };
  return tOr(tOr("", `reason.${result.reason}`, who), `${game.id}.reason.${result.reason}`, who);
}

export function log(lines, near) {
  const line = ({ type, seat, text }) =>
    h("li", { "data-type": type, class: { near: seat === near, far: seat === 1 - near } }, text);
  return h(
    "section.log",
    h("h2.label", { id: "log-title" }, t("match.log")),
    h(
      ".lines",
      { role: "log", "aria-labelledby": "log-title", tabindex: 0 },
      h("ol", lines.map(line)),
    ),
  );
}
