// What a live match and a replay have in common: the players, the board, and the tools and the
// log. A wide screen has these beside the board; a phone has them in a bar, each one tap away.

import { reminder } from "../account/reminder.js";
import { signInLink } from "../account/sign-in.js";
import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";
import { inbox } from "../frame/inbox.js";
import { linkAddress, versionName } from "../links/wording.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { showGuide } from "../ui/guide.js";
import { icon } from "../ui/icons.js";
import { termsOf } from "../ui/terms.js";
import { originAddress } from "./afterwards.js";

/**
 * @typedef {object} Parts
 * @property {Drawn} play The scoreboard, the board, and whatever must be in view with them.
 * @property {Drawn} tools
 * @property {Drawn} [extras] On a phone, they are under the screen's edge.
 * @property {() => Drawn} log
 * @property {() => Drawn} details
 */

/**
 * @param {Game} game
 * @param {Json} ruleset
 * @param {Match} match
 * @param {Parts} parts
 */
export function matchLayout(game, ruleset, match, { play, tools, extras, log, details }) {
  const name = gameName(game.id);
  const summary = () => [h("p.note", name, " · ", termsOf(match)), log()];
  return h(
    ".match",
    { "data-game": game.id, "data-version": match.version, "data-status": match.status },
    h(".heading", h("h1", name), h("p.note", termsOf(match))),
    h(
      ".tools",
      wayOut(match),
      opener("log", t("match.log.open"), () => showDialog(t("match.log"), summary)),
      game.details &&
        opener("cards", t("match.details"), () => showDialog(t("match.details"), details)),
      game.guide && opener("help", t("match.rules"), () => showGuide(game, ruleset), "quiet"),
      tools,
      !account.name &&
        match.status === "live" &&
        signInLink([icon("person"), t("sign_in")], { kind: ".button.quiet.narrow" }),
    ),
    h(".play", play),
    h(".extras", inbox(), extras, match.status !== "live" && reminder()),
    h(".beside", h("h2.label", t("match.log")), log(), details()),
  );
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => void} open
 */
function opener(picture, label, open, kind = "quiet.narrow") {
  return button([icon(picture), label], () => void open(), { kind });
}

/**
 * A phone has no room for the inbox, so this counts the other matches that wait for the player.
 * @param {Match} match
 */
function wayOut(match) {
  const { id, tournament, from, link, seat } = match;
  const event = tournament && [path`#/tournaments/${tournament}`, t("match.tournament")];
  const review = from &&
    current.section === "matches" && [originAddress(match), t("match.position")];
  const version = link &&
    seat !== null && [linkAddress(link), h("bdi.version-name", versionName(match))];
  const [href, label] = event || review || version || ["#/", t("match.lobby")];
  /** @type {Match[]} */
  const matches = account.me?.matches ?? [];
  const count = matches.filter((it) => it.id !== id && it.to_move === it.seat).length;
  return h(
    "a.button.quiet",
    { href, class: { narrow: href === "#/" } },
    icon("back"),
    label,
    count > 0 &&
      h("span.badge", { role: "img", "aria-label": t("match.waiting", { count }) }, count),
  );
}
