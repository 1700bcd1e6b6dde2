// A hosted bot's latest matches, which can be narrowed to those that it lost.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { pastMatch } from "../players/past-match.js";
import { button, choice } from "../ui/controls.js";
import { refreshed } from "../ui/refreshed.js";

const LATEST = 200;
const FIRST_ROWS = 10;

/**
 * Gives a view.
 * @param {Api} api
 * @param {string} name
 */
export function recentMatches(api, name) {
  const query = { player: name, status: "finished", limit: LATEST };
  const page = refreshed(api, () => api.get("/v1/matches", query));
  let [filter, rows] = ["all", FIRST_ROWS];

  const seatIn = (/** @type {Match} */ match) => match.players.findIndex((it) => it.name === name);
  /** @type {Record<string, (match: Match) => unknown>} */
  const filters = {
    all: () => true,
    lost: (it) => it.result?.winners.length && !it.result.winners.includes(seatIn(it)),
    failed: (it) => it.fault?.seat === seatIn(it),
  };

  return () => {
    /** @type {Match[]} */
    const matches = (page.value?.items ?? []).filter((/** @type {Match} */ it) => seatIn(it) >= 0);
    const options = Object.entries(filters).map(([key, passes]) => [
      key,
      [t(`bots.matches.${key}`), " ", h("span.note", matches.filter(passes).length)],
    ]);
    const shown = matches.filter(filters[filter]);
    const entries = shown.slice(0, rows).map((it) => pastMatch(it.players[seatIn(it)], it));
    const choose = (/** @type {string} */ key) => (filter = key);
    return h(
      "section.stack.recent",
      h("h2", t("player.history")),
      matches.length > 0
        ? choice(t("bots.matches", { count: matches.length }), "shown", options, filter, choose)
        : page.value && h("p.empty", t("player.no_matches")),
      entries.length > 0 && h("ul.entries", entries),
      shown.length > rows && button(t("more"), () => (rows *= 4)),
    );
  };
}
