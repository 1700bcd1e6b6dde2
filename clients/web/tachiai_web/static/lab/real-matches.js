// The matches that people play on the current version: its link, their count, and their records.

import { account } from "../core/account.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { everyWhileShown } from "../core/time.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { bench } from "./bench.js";
import { saveRecords } from "./files.js";
import { linkPanel } from "./link.js";
import { OnDemand } from "./on-demand.js";
import { startButton, startPlaytest } from "./starting.js";

const REFRESH_SECONDS = 20;
const NONE = { people: 0, against_bots: 0, link: null };

/**
 * Gives the view. While the link is open, the count follows the matches as they end.
 *
 * @param {Api} api
 */
export function realMatchesStep(api) {
  const panel = linkPanel(api);
  /** @type {OnDemand<{ people: number, against_bots: number, link: PlayLink | null }>} */
  const counts = new OnDemand();
  /** @type {(() => Promise<void>) | null} */
  let follow = null;
  everyWhileShown(REFRESH_SECONDS, api.signal, () => follow && run(follow));

  return (/** @type {Workshop} */ workshop) => {
    const { game, shelf } = workshop;
    const version = shelf.current;
    const key = [game.id, version.id];
    const count = () =>
      api.post("/v1/real-matches", { game: game.id, ruleset: version.ruleset }, {});
    const changed = () => counts.refresh(key, count);
    const found = account.name ? counts.get(key, count) : NONE;
    follow = found?.link ? changed : null;
    if (!found) return h("p.note", t("loading"));
    const { bots, games } = bench.value;
    const measure = () => startPlaytest(api, game, [version], { games, ...(bots[0] && { bots }) });
    return [
      panel(game, version, found.link, changed),
      found.people + found.against_bots === 0
        ? h("p.note.played", t("real.none"))
        : [
            h(
              "p.played",
              h("b", t("real.people", { count: found.people })),
              " · ",
              h("b", t("real.against_bots", { count: found.against_bots })),
            ),
            h(
              ".row",
              startButton(workshop, t("real.measure"), measure),
              button([icon("download"), t("real.records")], () => saveRecords(api, game, version)),
            ),
          ],
    ];
  };
}
