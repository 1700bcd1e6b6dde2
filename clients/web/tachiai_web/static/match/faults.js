// A hosted bot's fault: its kind is public, and its owner also gets the bot's log.

import { ownPrograms } from "../bots/own.js";
import { h } from "../core/dom.js";
import { tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { isHouseBot } from "../ui/players.js";

/** @param {string} kind */
export function faultName(kind) {
  return tOr(kind, `fault.${kind}`, {});
}

/** @param {string | null} kind */
export function faultTag(kind) {
  return kind && h("span.tag.failed", faultName(kind));
}

/**
 * With a fault, the replay opens at the decision that failed.
 * @param {string} id
 * @param {string | null} fault
 */
export function replayAddress(id, fault) {
  return path`#/replays/${id}` + (fault ? "/fault" : "");
}

/**
 * Returns the logs of the visitor's own hosted bots in that match, with the panel that draws one.
 * @param {Api} api
 * @param {Match} match
 */
export async function ownLogs(api, match) {
  const bots = match.players.filter((player) => player.bot && !isHouseBot(player));
  const programs = (bots.length && (await ownPrograms(api))?.items) || [];
  // A rejected upload may have the name of somebody else's bot.
  const accepted = programs.filter(({ status }) => status === "accepted");
  const own = bots.flatMap(({ name }) => accepted.find((it) => it.name === name) ?? []);
  return Promise.all(
    own.map(async ({ id, name }) => {
      /** @type {BotLog} */
      const log = await api.get(path`/v1/programs/${id}/log`, { match: match.id });
      const { printsPanel } = await import("../bots/prints.js");
      return { seat: log.seat, panel: printsPanel.bind(null, { name, log }) };
    }),
  );
}
