// What a visitor can do about a tournament: join, come back, sit a round out, and leave.

import { asPlayer, nameField } from "../account/name-field.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { isDirected, runButtons } from "./desk.js";
import { isProjected } from "./summons.js";
import { isMe, isUnfinished, ownState } from "./wording.js";

/** @param {OwnEntry | Tournament} tournament */
export function canSitOut({ system, status, round, rounds }) {
  return system === "swiss" && status === "running" && round < (rounds ?? 0);
}

/**
 * @param {Api} api
 * @param {Tournament} tournament
 * @param {(news: Tournament) => void} hear
 */
export function entryControls(api, tournament, hear) {
  const url = path`/v1/tournaments/${tournament.id}`;
  /** @type {(verb: string, body?: object) => Promise<void>} */
  const send = async (verb, body) => hear(await api.post(`${url}/${verb}`, body));
  const own = tournament.standings.find(isMe);
  const isIn = own?.entry === "joined";
  const isInvited = tournament.invited.some(isMe);
  const isOrganiser = isDirected(tournament);
  const isRemoved = !isOrganiser && tournament.removed.some(isMe);
  const hasRoom = tournament.entrant_count + tournament.invited.length < tournament.max_entrants;
  const isWelcome = tournament.open || isOrganiser || tournament.declined.some(isMe);
  const mayJoin = !isRemoved && (own ? !isIn : isInvited || (isWelcome && hasRoom));
  // A gauntlet's organiser is there to test a bot.
  const offersJoining = mayJoin && (own || !isOrganiser || tournament.system !== "gauntlet");
  const join = () => asPlayer(api, () => send("join"));

  async function leave() {
    const words = [t("tournament.leave.question"), t("tournament.leave.about")];
    const isPlaying = own && tournament.status !== "open";
    if (isPlaying && !(await confirmed(words[0], words[1], t("tournament.leave")))) return;
    await send("leave");
  }

  function state() {
    if (isRemoved) return t("tournament.you.removed");
    if (isInvited) return t("tournament.you.invited");
    if (isIn && isProjected()) return t("tournament.you.projected");
    if (own) return ownState(tournament, own);
    return !mayJoin && t(isWelcome ? "tournament.full" : "tournament.by_invitation");
  }

  if (!isUnfinished(tournament)) return null;
  return [
    state() && h("p.callout", state()),
    mayJoin && nameField(join),
    h(
      ".row",
      isOrganiser && runButtons(api, tournament, hear),
      offersJoining &&
        button(t(own ? "tournament.return" : "tournament.join"), join, {
          kind: isOrganiser ? "" : "primary",
        }),
      isInvited && button(t("challenge.decline"), leave),
      isIn &&
        (own.sits_out
          ? button(t("tournament.sit_in"), join)
          : canSitOut(tournament) &&
            button(t("tournament.sit_out"), () => send("leave", { rounds: 1 }))),
      own && own.entry !== "left" && button(t("tournament.leave"), leave, { kind: "quiet" }),
    ),
  ];
}
