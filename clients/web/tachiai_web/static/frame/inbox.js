// The player's live matches and open challenges, wherever on the page the player is.

import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { listOf, t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";
import { bySide } from "../match/sides.js";
import { nameOf, namesIn } from "../ui/players.js";
import { placeAt } from "../challenges/seating.js";

export function inbox() {
  if (!account.me || !current.screen) return null;
  const elsewhere = ({ id }) => id !== current.screen.subject;
  const { matches, challenges, tables = [] } = account.me;
  const entries = [
    ...matches.filter(elsewhere).map(matchEntry),
    ...challenges.filter(elsewhere).map(challengeEntry),
    ...tables.filter(elsewhere).map(tableEntry),
  ];
  return entries.length > 0 && h("ul.inbox", { "aria-label": t("inbox.title") }, entries);
}

function matchEntry({ id, game, players, seat, to_move: mover }) {
  const opponents = bySide(game, seat, namesIn({ players })).slice(1).flat();
  const values = { game: gameName(game), name: listOf(opponents) };
  const text = t(mover === seat ? "inbox.your_turn" : "inbox.playing", values);
  return entry(id, text, path`#/matches/${id}`, t("inbox.resume"));
}

function challengeEntry({ id, game, challenger, rematch_of: rematch }) {
  const values = { game: gameName(game), name: nameOf(challenger) };
  const received = rematch ? "inbox.rematch" : "inbox.challenged";
  const text = t(challenger.name === account.name ? "inbox.invited" : received, values);
  return entry(id, text, path`#/challenges/${id}`, t("inbox.open"));
}

function tableEntry(table) {
  if (!placeAt(table)?.accepted) return challengeEntry(table);
  const text = t("inbox.seated", { game: gameName(table.game) });
  return entry(table.id, text, path`#/challenges/${table.id}`, t("inbox.open"));
}

function entry(key, text, href, label) {
  return h("li", { key }, h("span", text), h("a.button", { href }, label));
}
