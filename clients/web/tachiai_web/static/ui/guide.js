// "How to play", over whatever screen is open.

import { gameName } from "../boards/registry.js";
import { t } from "../core/language.js";
import { button } from "./controls.js";
import { showDialog } from "./dialog.js";
import { icon } from "./icons.js";

/** `getRuleset` gives the ruleset in full, at once or later. */
export function guideButton(game, getRuleset, label = t("guide.open")) {
  if (!game.guide) return null;
  async function open() {
    const ruleset = await getRuleset();
    showDialog(t("guide.title", { game: gameName(game.id) }), () => game.guide(ruleset));
  }
  return button([icon("help"), label], open, { kind: "quiet" });
}
