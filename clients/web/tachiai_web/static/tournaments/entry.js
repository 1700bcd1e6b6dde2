// What a visitor can do about a tournament: join, come back, leave, and as its organiser start or
// cancel it.

import { asPlayer, nameField } from "../account/name-field.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { isMe, isUnfinished, ownState } from "./wording.js";

/**
 * @param {Api} api
 * @param {Tournament} tournament
 * @param {(news: Tournament) => void} hear
 */
export function entryControls(api, tournament, hear) {
  const url = path`/v1/tournaments/${tournament.id}`;
  const send = async (/** @type {string} */ verb) => hear(await api.post(`${url}/${verb}`));
  const own = tournament.standings.find(isMe);
  const isInvited = tournament.invited.some(isMe);
  const isOrganiser = isMe(tournament.organiser);
  const hasStarted = tournament.status !== "open";
  const hasRoom = tournament.entrant_count + tournament.invited.length < tournament.max_entrants;
  const mayJoin = own ? own.entry !== "joined" : isInvited || (tournament.open && hasRoom);
  const join = () => asPlayer(api, () => send("join"));

  async function leave() {
    const words = [t("tournament.leave.question"), t("tournament.leave.about")];
    if (hasStarted && own && !(await confirmed(words[0], words[1], t("tournament.leave")))) return;
    await send("leave");
  }

  async function cancel() {
    const about = t(tournament.repeat ? "tournament.cancel.repeats" : "tournament.cancel.about");
    if (await confirmed(t("tournament.cancel.question"), about, t("tournament.cancel"))) {
      hear(await api.once("DELETE", url, {}));
    }
  }

  if (!isUnfinished(tournament)) return null;
  const barred = t(tournament.open ? "tournament.full" : "tournament.by_invitation");
  const state =
    ownState(tournament) ?? (isInvited ? t("tournament.you.invited") : !mayJoin && barred);
  const isNext = isOrganiser && !hasStarted;
  return [
    state && h("p.callout", state),
    mayJoin && nameField(join),
    h(
      ".row",
      isNext &&
        button(t("tournament.start"), () => send("start"), {
          kind: "primary",
          off: tournament.entrant_count < 2,
        }),
      mayJoin &&
        button(t(own ? "tournament.return" : "tournament.join"), join, {
          kind: isNext ? "" : "primary",
        }),
      isInvited && button(t("challenge.decline"), leave),
      own && own.entry !== "left" && button(t("tournament.leave"), leave, { kind: "quiet" }),
      isOrganiser && button(t("tournament.cancel"), cancel, { kind: "quiet" }),
    ),
  ];
}
