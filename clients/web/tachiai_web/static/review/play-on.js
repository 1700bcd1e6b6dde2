// Takes a finished match up from one of its positions, against a house bot.

import { asPlayer, nameField } from "../account/name-field.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button, menu } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";

/**
 * @param {Reviewed} subject
 * @param {{ step: number, mover: number | null }} position
 * @param {Json[]} [chosen] A choice with which the new match starts.
 */
export async function playOn({ api, game, match, names }, { step, mover }, chosen = []) {
  /** @type {{ items: { name: string, games: string[] }[] }} */
  const { items } = await api.get("/v1/bots");
  const bots = items.filter(({ games }) => games.includes(game.id)).map(({ name }) => name);
  const levels = bots.map((name) => [name, tOr(name, `bot.${name}`)]);
  // The server lists its bots weakest first.
  let bot = bots.findLast((name) => match.players.some((it) => it.name === name)) ?? bots.at(-1);

  async function takeUp() {
    const from = { match: match.id, index: step };
    const { id, version } = await api.create("/v1/matches", { game: game.id, bot, from });
    if (chosen.length)
      await api.post(path`/v1/matches/${id}/actions`, { version, actions: chosen });
    go(path`#/matches/${id}`);
  }

  const start = () => asPlayer(api, takeUp);
  void showDialog(t("review.play_on"), () => [
    h("p", t("review.play_on.terms", { name: names[mover ?? 0] })),
    nameField(start),
    menu(t("review.play_on.against"), levels, bot, (/** @type {string} */ name) => {
      bot = name;
    }),
    h(".row.end", button(t("review.play_on.start"), start, { kind: "primary" })),
  ]);
}
