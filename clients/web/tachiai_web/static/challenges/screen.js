// An invitation or a rematch, for the one who sent it and for the one who may accept it.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { gameName, gameOf } from "../boards/registry.js";
import { fetchRuleset } from "../match/story.js";
import { alertSwitches } from "../frame/alert-switches.js";
import { awaitMatch } from "./awaiting.js";
import { button, copyField } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { asPlayer, nameField } from "../account/name-field.js";
import { nameOf } from "../ui/players.js";
import { termsOf } from "../ui/terms.js";
import { waitingMark } from "../ui/waiting.js";
import { tableScreen } from "./table.js";

export async function challengeScreen(api, id) {
  const url = path`/v1/challenges/${id}`;
  let challenge = await api.get(url);
  if (challenge.seats) return tableScreen(api, challenge);
  const game = gameOf(challenge.game);
  const isOpen = () => challenge.status === "open";
  const isMine = () => challenge.challenger.name === account.name;
  const isTaken = () => challenge.match && !isMine() && challenge.opponent?.name !== account.name;

  const hear = awaitMatch(
    api,
    challenge,
    (news) => (challenge = news),
    () => !isTaken(),
  );

  async function withdraw() {
    hear(await api.once("DELETE", url));
    if (!challenge.match) go("#/");
  }

  async function answer(verb) {
    try {
      hear(await api.post(`${url}/${verb}`));
    } catch (problem) {
      if (problem.status !== 409) throw problem;
      hear(await api.get(url));
    }
  }

  const accept = () => asPlayer(api, () => answer("accept"));
  const guide = () => guideButton(game, () => fetchRuleset(api, game.id, challenge.ruleset));

  const sent = () => [
    !challenge.opponent && [
      copyField("invitation", t("challenge.link"), location.href),
      h("p.note", t("challenge.link.about")),
    ],
    h(".row", button(t("cancel"), withdraw), guide()),
    alertSwitches(),
  ];

  const received = () => [
    nameField(accept),
    h(
      ".row",
      button(t("challenge.accept"), accept, { kind: "primary" }),
      challenge.opponent && button(t("challenge.decline"), () => answer("decline")),
      guide(),
    ),
  ];

  const closed = () => [
    challenge.decline_reason && h("p", h("q", h("bdi", challenge.decline_reason))),
    isTaken() && h("p", t("challenge.taken.about", { name: nameOf(challenge.opponent) })),
    h(
      ".row",
      h("a.button.primary", { href: "#/" }, t("to_lobby")),
      isTaken() && h("a.button", { href: path`#/matches/${challenge.match}` }, t("nav.watch")),
    ),
  ];

  function title() {
    const { status, challenger, opponent } = challenge;
    if (isTaken()) return t("challenge.taken");
    if (!isOpen()) return t(`challenge.${status}`);
    if (!isMine()) return t("challenge.from", { name: nameOf(challenger) });
    return opponent
      ? t("challenge.waiting_for", { name: nameOf(opponent) })
      : t("challenge.waiting");
  }

  return {
    subject: id,
    title,
    view: () =>
      h(
        "section.panel.alone",
        waitingMark(game, isOpen()),
        h("h1", title()),
        h("p.label", gameName(game.id), " · ", termsOf(challenge)),
        isOpen() ? (isMine() ? sent : received)() : closed(),
      ),
  };
}
