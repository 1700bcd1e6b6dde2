// What differs between two versions, in words.

import { rulesetTitle } from "../boards/names.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { path } from "../core/request.js";
import { menu } from "../ui/controls.js";
import { bullets } from "./wording.js";

/**
 * Gives the view. It starts from the version before the current one, and follows the current one.
 *
 * @param {Api} api
 * @param {Game} game
 * @param {import("./shelf.js").Shelf} shelf
 */
export function differencesStep(api, game, shelf) {
  let chosen = { current: "", before: "" };
  /** @type {Map<string, string[] | null>} Null while the answer is awaited. */
  const answers = new Map();

  /**
   * @param {string} before
   * @param {Version} after
   */
  function differences(before, after) {
    const lang = language;
    const key = [before, after.id, lang].join();
    if (!answers.has(key)) {
      answers.set(key, null);
      run(async () => {
        const body = { before: (await shelf.load(before))?.ruleset, after: after.ruleset };
        const url = path`/v1/games/${game.id}/rulesets/compare`;
        answers.set(key, (await api.post(url, body, { lang })).differences);
      });
    }
    const found = answers.get(key);
    return found && (found.length ? bullets(found) : h("p", t("lab.no_differences")));
  }

  return () => {
    const { current, entries } = shelf;
    const others = entries.filter(({ id }) => id !== current.id);
    const older = entries[entries.findIndex(({ id }) => id === current.id) + 1];
    const picked = chosen.current === current.id && others.find(({ id }) => id === chosen.before);
    const before = picked || older || /** @type {VersionEntry} */ (others.at(-1));
    return [
      menu(
        t("lab.differences.from", { name: rulesetTitle(game, current.name) }),
        others.map(({ id, name }) => [id, rulesetTitle(game, name)]),
        before.id,
        (/** @type {string} */ id) => (chosen = { current: current.id, before: id }),
      ),
      h(".differences", { "aria-live": "polite" }, differences(before.id, current)),
    ];
  };
}
