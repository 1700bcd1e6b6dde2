// "How to play", over whatever screen is open.

import { gameName } from "../boards/registry.js";
import { t } from "../core/language.js";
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
  showDialog(t("guide.title", { game: gameName(game.id) }), () => game.guide(ruleset));
}
