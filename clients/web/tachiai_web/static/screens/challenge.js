// An invitation or a rematch, for the one who sent it and for the one who may accept it.

import { account } from "../core/account.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { gameOf } from "../games/registry.js";
import { fetchRuleset } from "../match/story.js";
import { button, copyField } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { asPlayer, nameField } from "../ui/name.js";
import { nameOf } from "../ui/players.js";
import { termsOf } from "../ui/terms.js";
import { waitingMark } from "../ui/waiting.js";

export async function challengeScreen(api, id) {
  const url = path`/v1/challenges/${id}`;
  let challenge = await api.get(url);
  const game = gameOf(challenge.game);
  const isOpen = () => challenge.status === "open";
  const isMine = () => challenge.challenger.name === account.name;

  function hear(news) {
    challenge = news;
    if (news.match) go(path`#/matches/${news.match}`, { replace: true });
  }

  run(async () => {
    for await (const news of api.follow(url)) {
      hear(news);
      if (!isOpen()) break;
    }
  });

  async function withdraw() {
    hear(await api.once("DELETE", url));
    if (!challenge.match) go("#/");
  }

  const answer = async (verb) => hear(await api.post(`${url}/${verb}`));
  const guide = () => guideButton(game, () => fetchRuleset(api, game.id, challenge.ruleset));

  const sent = () => [
    !challenge.opponent && [
      copyField("invitation", t("challenge.link"), location.href),
      h("p.note", t("challenge.link.about")),
    ],
    h(".row", button(t("cancel"), withdraw), guide()),
  ];

  const received = () => [
    nameField(),
    h(
      ".row",
      button(t("challenge.accept"), () => asPlayer(api, () => answer("accept")), {
        kind: "primary",
      }),
      challenge.opponent && button(t("challenge.decline"), () => answer("decline")),
      guide(),
    ),
  ];

  function title() {
    const { status, challenger, opponent } = challenge;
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
        h("p.label", t(`${game.id}.name`), " · ", termsOf(challenge)),
        isOpen()
          ? (isMine() ? sent : received)()
          : h("a.button.primary", { href: "#/" }, t("to_lobby")),
      ),
  };
}
