// Under a tournament match's result: what comes next, with the break counting down.

import { h } from "../core/dom.js";
import { entryControls } from "./entry.js";
import { followTournament } from "./following.js";
import { headline } from "./wording.js";

/**
 * Gives a view. The tournament is followed from the first time that it is drawn.
 *
 * @param {Api} api
 * @param {string} id
 */
export function afterMatch(api, id) {
  /** @type {Tournament | null} */
  let tournament = null;
  const hear = (/** @type {Tournament} */ news) => (tournament = news);
  return () =>
    h(
      "section.panel.now",
      { created: () => followTournament(api, id, hear) },
      tournament && [
        h("h2", h("bdi", tournament.name), ": ", headline(tournament)),
        entryControls(api, tournament, hear),
      ],
    );
}
