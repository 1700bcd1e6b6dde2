// Sets a playtest up: which versions meet, which is the baseline, and who plays how many games.

import { asPlayer, nameField } from "../account/name-field.js";
import { rulesetTitle } from "../boards/names.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { number, t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button, menu, tick } from "../ui/controls.js";
import { bench, toggled } from "./bench.js";
import { withProposals } from "./proposals.js";
import { warningBox } from "./wording.js";

const SIZES = [20, 100, 500, 2000];
const MOST_RULESETS = 24;

/**
 * @param {Api} api
 * @param {Game} game
 * @param {import("./shelf.js").Shelf} shelf
 * @param {string[]} variants
 * @param {{ name: string }[]} bots
 */
export function trialStep(api, game, shelf, variants, bots) {
  const { current, rivals, entries } = shelf;
  const { bots: playing, games, stacking } = bench.value;
  const title = (/** @type {VersionEntry} */ { name }) => rulesetTitle(game, name);
  // Unless he says otherwise, the new is compared with the old.
  const versions = [...rivals.toReversed(), current];
  const baseline = versions.find(({ id }) => id === bench.value.baseline) ?? versions[0];
  const contenders = [baseline, ...versions.filter((each) => each !== baseline)].flatMap((each) =>
    each === current ? withProposals(each, variants, stacking) : [each],
  );
  const tooMany = contenders.length > MOST_RULESETS;

  async function start() {
    const { id } = await api.create("/v1/simulations", {
      kind: "playtest",
      game: game.id,
      rulesets: contenders.map(({ ruleset }) => ruleset),
      warnings: contenders.map(({ warnings }) => warnings ?? []),
      // With no rival, the server takes a lone proposal for the thing under test.
      ...(rivals.length > 0 && {
        under_test: contenders.findIndex(({ ruleset }) => ruleset === current.ruleset),
      }),
      bots: playing,
      games,
    });
    go(path`#/playtests/${id}`);
  }

  const rival = (/** @type {VersionEntry} */ entry) =>
    tick(
      h("bdi", title(entry)),
      bench.value.rivals.includes(entry.id),
      async (/** @type {boolean} */ on) => {
        bench.update({ rivals: toggled(bench.value.rivals, entry.id, on) });
        await shelf.load(entry.id);
      },
    );
  const bot = (/** @type {{ name: string }} */ { name }) =>
    tick(name, playing.includes(name), (/** @type {boolean} */ on) =>
      bench.update({ bots: toggled(playing, name, on) }),
    );
  const isLoading = entries.some(
    ({ id }) => bench.value.rivals.includes(id) && !versions.some((each) => each.id === id),
  );

  return [
    h("p", t("lab.playtest.about")),
    entries.length > 1 &&
      h(
        "fieldset",
        h("legend", t("lab.rivals", { name: title(current) })),
        h(".row.rivals", entries.filter(({ id }) => id !== current.id).map(rival)),
      ),
    h(
      ".row.settings",
      h("fieldset", h("legend", t("lab.bots")), h(".row.bots", bots.map(bot))),
      menu(
        t("lab.games"),
        SIZES.map((size) => [size, number(size, {})]),
        games,
        (/** @type {number} */ size) => bench.update({ games: size }),
      ),
      rivals.length > 0 &&
        menu(
          t("lab.baseline"),
          versions.map((each) => [each.id, title(each)]),
          baseline.id,
          (/** @type {string} */ id) => bench.update({ baseline: id }),
        ),
    ),
    versions.map((each) => warningBox(title(each), each.warnings)),
    tooMany && h("p.fault", { role: "alert" }, t("lab.too_many", { most: MOST_RULESETS })),
    !account.name &&
      (game.parts.includes("sheets") ? h("p.note", t("lab.name_above")) : nameField()),
    button(t("lab.run"), () => asPlayer(api, start), {
      kind: "primary",
      off: !playing.length || tooMany || isLoading,
    }),
  ];
}
