// "How to play", over whatever screen is open.

import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { current } from "../core/router.js";
import { lessonLink } from "../lessons/offer.js";
import { fetchRuleset } from "../match/story.js";
import { button } from "./controls.js";
import { showDialog } from "./dialog.js";
import { icon } from "./icons.js";

/** @type {(api: Api, game: Game, ruleset?: Json) => Drawn} For a ruleset's name, or a custom one. */
export function guideButton(api, game, ruleset) {
  const open = async () => showGuide(game, await fetchRuleset(api, game.id, ruleset));
  return game.guide && button([icon("help"), t("guide.open")], open, { kind: "quiet" });
}

/** `ruleset` is the ruleset in full. */
export function showGuide(game, ruleset) {
  showDialog(t("guide.title", { game: gameName(game.id) }), () => [
    game.lesson && h("p", lessonLink(game.id, t("lesson.open"))),
    game.lesson && caution(),
    game.guide(ruleset),
  ]);
}

/** What going to the lesson now would cost. */
function caution() {
  const { matches = [] } = account.me ?? {};
  if (matches.length) return h("p.note", t("lesson.clock_runs"));
  return Boolean(current.screen?.wayBack) && h("p.note", t("lesson.leaves_queue"));
}
