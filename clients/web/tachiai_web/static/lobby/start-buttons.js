// The two ways to start an unrated match, on the lobby's terms or on the lab's.

import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";
import { asPlayer } from "../account/name-field.js";

/** `terms` are the game, and any ruleset and clock. The server lists its bots weakest first. */
export function botButtons(api, bots, terms) {
  async function play(bot) {
    const match = await api.create("/v1/matches", { ...terms, bot });
    go(path`#/matches/${match.id}`);
  }
  const able = bots.filter((bot) => bot.games.includes(terms.game));
  const level = ({ name, ratings }, index) =>
    button(
      [
        h(
          "span.pips",
          { "aria-hidden": true },
          able.map((_, pip) => h("i", { class: { lit: pip <= index } })),
        ),
        h("b", tOr(name, `bot.${name}`)),
        " ",
        h("span.note", `${name} · ${ratings[terms.game] ?? t("lobby.bot.unrated")}`),
      ],
      () => asPlayer(api, () => play(name)),
      { kind: "level", "data-bot": name },
    );
  return h(".levels", able.map(level));
}

export function inviteButton(api, terms) {
  async function invite() {
    const challenge = await api.create("/v1/challenges", terms);
    go(path`#/challenges/${challenge.id}`);
  }
  return button(t("lobby.invite"), () => asPlayer(api, invite));
}
