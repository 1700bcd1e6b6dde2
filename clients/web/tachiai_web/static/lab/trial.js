// Sets a playtest up: which versions meet, which is the baseline, and who plays how many games.

import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { listOf, number, t } from "../core/language.js";
import { menu, tick } from "../ui/controls.js";
import { bench, toggled } from "./bench.js";
import { withProposals } from "./proposals.js";
import { startButton, startPlaytest } from "./starting.js";
import { botAbout, botName, folded } from "./wording.js";

const SIZES = [20, 100, 500, 2000];
const MOST_RULESETS = 24;

/**
 * @param {Workshop} workshop
 * @param {string[]} variants
 * @param {{ name: string }[]} bots
 */
export function trialStep(workshop, variants, bots) {
  const { api, game, shelf } = workshop;
  const { current, rivals, rivalIds, entries } = shelf;
  const { bots: playing, games, stacking } = bench.value;
  const title = (/** @type {VersionEntry} */ { name }) => rulesetTitle(game, name);
  // The new is compared with the old. Among several rivals, he may choose the baseline.
  const versions = [...rivals.toReversed(), current];
  const chosen = rivals.length > 1 && versions.find(({ id }) => id === bench.value.baseline);
  const baseline = chosen || versions[0];
  const contenders = [baseline, ...versions.filter((each) => each !== baseline)].flatMap((each) =>
    each === current ? withProposals(each, variants, stacking) : [each],
  );
  const tooMany = contenders.length > MOST_RULESETS;

  const start = () =>
    startPlaytest(api, game, contenders, {
      // With no rival, the server takes a lone proposal for the thing under test.
      ...(rivals.length > 0 && {
        under_test: contenders.findIndex(({ ruleset }) => ruleset === current.ruleset),
      }),
      bots: playing,
      games,
    });

  const rival = (/** @type {VersionEntry} */ entry) =>
    tick(h("bdi", title(entry)), rivalIds.includes(entry.id), async (/** @type {boolean} */ on) => {
      bench.update({ current: current.id, rivals: toggled(rivalIds, entry.id, on) });
      await shelf.load(entry.id);
    });
  const bot = (/** @type {{ name: string }} */ { name }) =>
    tick(
      [h("b", botName(name)), " ", h("span.note", botAbout(name))],
      playing.includes(name),
      (/** @type {boolean} */ on) => bench.update({ bots: toggled(playing, name, on) }),
    );
  const isLoading = rivals.length < rivalIds.length;
  const settings = { bots: listOf(playing.map(botName)) || "–", games: number(games, {}) };

  return [
    h("p", t("lab.playtest.about")),
    entries.length > 1 &&
      h(
        "fieldset",
        h("legend", t("lab.rivals", { name: title(current) })),
        h(".row.rivals", entries.filter(({ id }) => id !== current.id).map(rival)),
      ),
    folded(t("lab.settings", settings), [
      h("fieldset", h("legend", t("lab.bots")), h(".proposals", bots.map(bot))),
      h("p.note", t("lab.bots.about")),
      h(
        ".row.settings",
        menu(
          t("lab.games"),
          SIZES.map((size) => [size, number(size, {})]),
          games,
          (/** @type {number} */ size) => bench.update({ games: size }),
        ),
        rivals.length > 1 &&
          menu(
            t("lab.baseline"),
            versions.map((each) => [each.id, title(each)]),
            baseline.id,
            (/** @type {string} */ id) => bench.update({ baseline: id }),
          ),
      ),
    ]),
    tooMany && h("p.fault", { role: "alert" }, t("lab.too_many", { most: MOST_RULESETS })),
    startButton(workshop, t("lab.run"), start, !playing.length || tooMany || isLoading),
  ];
}
