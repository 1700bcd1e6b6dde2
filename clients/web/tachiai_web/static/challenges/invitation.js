// An invitation or a rematch, for the one who sent it and for the one who may accept it.

import { asPlayer, nameField } from "../account/name-field.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { alertSwitches } from "../frame/alert-switches.js";
import { lessonOffer } from "../lessons/offer.js";
import { button, copyField } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { nameOf } from "../ui/players.js";

/**
 * @param {Api} api
 * @param {import("./screen.js").Room} room
 */
export function invitation(api, room) {
  const { game, url, change, leave } = room;
  const isMine = () => room.latest.challenger.name === account.name;
  const isPlayer = () => isMine() || room.latest.opponent?.name === account.name;
  const accept = () => asPlayer(api, () => change(api.post(`${url}/accept`)));
  const guide = () => guideButton(api, game, room.latest.ruleset);

  const sent = () => [
    !room.latest.opponent && [
      copyField("invitation", t("challenge.link"), location.href),
      h("p.note", t("challenge.link.about")),
    ],
    h(
      ".row",
      button(t("cancel"), () => leave(api.once("DELETE", url))),
      guide(),
    ),
    alertSwitches(),
  ];

  const received = () => [
    nameField(accept),
    h(
      ".row",
      button(t("challenge.accept"), accept, { kind: "primary" }),
      room.latest.opponent &&
        button(t("challenge.decline"), () => change(api.post(`${url}/decline`))),
      guide(),
    ),
    lessonOffer(api, game),
  ];

  function title() {
    const { status, match, challenger, opponent } = room.latest;
    if (match && !isPlayer()) return t("challenge.taken");
    if (status !== "open") return t(`challenge.${status}`);
    if (!isMine()) return t("challenge.from", { name: nameOf(challenger) });
    return t(opponent ? "challenge.waiting_for" : "challenge.waiting", { name: nameOf(opponent) });
  }

  const missed = () => h("p", t("challenge.taken.about", { name: nameOf(room.latest.opponent) }));
  return { isPlayer, title, missed, open: () => (isMine() ? sent() : received()) };
}
