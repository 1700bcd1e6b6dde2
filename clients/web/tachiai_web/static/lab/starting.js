// Starts a playtest or a balance search, and opens its screen.

import { asPlayer, nameField } from "../account/name-field.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";

/**
 * A run on cards that are not built in is private.
 *
 * @param {Api} api
 * @param {{ kind: string, [field: string]: unknown }} request
 * @param {Contender[]} contenders
 */
export async function startRun(api, request, contenders) {
  const { id } = await api.create("/v1/simulations", {
    ...request,
    warnings: contenders.map(({ warnings }) => warnings ?? []),
    ...(contenders.some(({ ruleset }) => typeof ruleset !== "string") && { shared: false }),
  });
  go(path`#/${request.kind}s/${id}`);
}

/**
 * @param {Api} api
 * @param {Game} game
 * @param {Contender[]} contenders
 * @param {object} terms
 */
export function startPlaytest(api, game, contenders, terms) {
  const rulesets = contenders.map(({ ruleset }) => ruleset);
  const request = { kind: "playtest", game: game.id, rulesets, real_matches: true };
  return startRun(api, { ...request, ...terms }, contenders);
}

/**
 * The button of a step that starts a run. It saves the goals first.
 *
 * @param {Workshop} workshop
 * @param {string} label
 * @param {() => Promise<void>} start
 */
export function startButton({ api, game, goals }, label, start, off = false) {
  async function saveAndStart() {
    await goals.save();
    await start();
  }
  return [
    goals.isFaulty && h("p.fault", t("goals.faulty")),
    !account.name &&
      !off &&
      (game.parts.includes("sheets") ? h("p.note", t("lab.name_above")) : nameField()),
    button(label, () => asPlayer(api, saveAndStart), {
      kind: "primary",
      off: off || goals.isFaulty,
    }),
  ];
}
