// The player's live matches and open challenges, wherever on the page the player is.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";
import { nameOf } from "./players.js";

export function inbox() {
  if (!account.me || !current.screen) return null;
  const elsewhere = ({ id }) => id !== current.screen.subject;
  const { matches, challenges } = account.me;
  const entries = [
    ...matches.filter(elsewhere).map(matchEntry),
    ...challenges.filter(elsewhere).map(challengeEntry),
  ];
  return entries.length > 0 && h("ul.inbox", { "aria-label": t("inbox.title") }, entries);
}

function matchEntry({ id, game, players, seat, to_move: mover }) {
  const values = { game: t(`${game}.name`), name: nameOf(players[1 - seat]) };
  const text = t(mover === seat ? "inbox.your_turn" : "inbox.playing", values);
  return entry(id, text, path`#/matches/${id}`, t("inbox.resume"));
}

function challengeEntry({ id, game, challenger, rematch_of: rematch }) {
  const values = { game: t(`${game}.name`), name: nameOf(challenger) };
  const received = rematch ? "inbox.rematch" : "inbox.challenged";
  const text = t(challenger.name === account.name ? "inbox.invited" : received, values);
  return entry(id, text, path`#/challenges/${id}`, t("inbox.open"));
}

function entry(key, text, href, label) {
  return h("li", { key }, h("span", text), h("a.button", { href }, label));
}
