// What differs between two versions, in words.

import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { path } from "../core/request.js";
import { menu } from "../ui/controls.js";
import { OnDemand } from "./on-demand.js";
import { bullets } from "./wording.js";

/**
 * Gives the view. It starts from the current version's parent, or else from the one before it.
 *
 * @param {Api} api
 * @param {Game} game
 * @param {import("./shelf.js").Shelf} shelf
 */
export function differencesStep(api, game, shelf) {
  let chosen = { current: "", before: "" };
  /** @type {OnDemand<string[]>} */
  const answers = new OnDemand();

  /**
   * @param {string} before
   * @param {Version} after
   */
  function differences(before, after) {
    const lang = language;
    const found = answers.get([before, after.id, lang], async () => {
      const body = { before: (await shelf.load(before))?.ruleset, after: after.ruleset };
      const url = path`/v1/games/${game.id}/rulesets/compare`;
      return (await api.post(url, body, { lang })).differences;
    });
    return found && (found.length ? bullets(found) : h("p", t("lab.no_differences")));
  }

  return () => {
    const { current, entries } = shelf;
    const others = entries.filter(({ id }) => id !== current.id);
    const older = entries[entries.findIndex(({ id }) => id === current.id) + 1];
    const picked = chosen.current === current.id && others.find(({ id }) => id === chosen.before);
    const before = picked || shelf.parent || older || /** @type {VersionEntry} */ (others.at(-1));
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
