// The two ways to start an unrated match, on the lobby's terms or on the lab's.

import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";
import { asPlayer } from "../account/name-field.js";

export const USUAL_BOT = "steady";

/**
 * `terms` are the game, and any ruleset and clock. The server lists its bots weakest first.
 * `note(name)` replaces the name and the rating under a bot's title.
 * @type {(api: Api, bots: Json[], terms: Json, note?: (name: string) => string) => Drawn}
 */
export function botButtons(api, bots, terms, note) {
  async function play(bot) {
    const match = await api.create("/v1/matches", { ...terms, bot });
    go(path`#/matches/${match.id}`);
  }
  const able = bots.filter((bot) => bot.games.includes(terms.game));
  const names = able.map(({ name }) => name);
  const level = ({ name, ratings }) => {
    const under = note?.(name) ?? `${name} · ${ratings[terms.game] ?? t("lobby.bot.unrated")}`;
    return levelButton(names, name, under, () => asPlayer(api, () => play(name)));
  };
  return h(".levels", able.map(level));
}

/** A button that shows the bot's place among `names`, which are weakest first. */
export function levelButton(names, name, note, press) {
  const pips = names.map((_, pip) => h("i", { class: { lit: pip <= names.indexOf(name) } }));
  return button(
    [
      h("span.pips", { "aria-hidden": true }, pips),
      h("b", tOr(name, `bot.${name}`)),
      " ",
      h("span.note", note),
    ],
    press,
    { kind: "level", "data-bot": name },
  );
}

export function inviteButton(api, terms) {
  async function invite() {
    const challenge = await api.create("/v1/challenges", terms);
    go(path`#/challenges/${challenge.id}`);
  }
  return button(t("lobby.invite"), () => asPlayer(api, invite));
}
