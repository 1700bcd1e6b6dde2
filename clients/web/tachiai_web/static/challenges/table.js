// A table, until its match begins: who sits where, and the link that brings the others.

import { asPlayer, nameField } from "../account/name-field.js";
import { isDoubles } from "../boards/seats.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { alertSwitches } from "../frame/alert-switches.js";
import { lessonOffer } from "../lessons/offer.js";
import { USUAL_BOT } from "../lobby/start-buttons.js";
import { button, copyField, menu } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { nameOf } from "../ui/players.js";
import { placeAt, seating } from "./seating.js";

/**
 * @param {Api} api
 * @param {import("./screen.js").Room} room
 */
export async function table(api, room) {
  const { game, url, change } = room;
  /** @type {{ items: { name: string, games: string[] }[] }} */
  const { items: bots } = await api.get("/v1/bots");
  let bot = USUAL_BOT;
  const isHost = () => room.latest.challenger.name === account.name;

  /** @param {number} [seat] */
  const sit = (seat) => asPlayer(api, () => change(api.post(`${url}/accept`, { seat })));
  /** @param {number} [seat] Without it, every free one. */
  const seatBot = (seat) => change(api.post(`${url}/seats`, { player: bot, seat }));
  /** @param {number} seat */
  const free = (seat) => change(api.delete(`${url}/seats/${seat}`));
  const leave = () => room.leave(isHost() ? api.delete(url) : api.post(`${url}/leave`));

  function filling() {
    const able = bots.filter(({ games }) => games.includes(game.id));
    const levels = able.map(({ name }) => [name, tOr(name, `bot.${name}`, {})]);
    return h(
      ".row.filling",
      menu(t("table.bot"), levels, bot, (/** @type {string} */ name) => (bot = name)),
      button(t("table.fill"), () => seatBot()),
    );
  }

  function open() {
    const table = room.latest;
    const place = placeAt(table);
    const hasRoom = table.seats.some(({ player }) => !player);
    const choose = isDoubles(game) ? "table.choose" : "table.choose_any";
    const isAsked = place && !place.accepted;
    return [
      hasRoom && nameField(() => sit()),
      seating(table, isHost() ? { sit, seatBot, free } : { sit }),
      !place && h("p.note", t(hasRoom ? choose : "table.full")),
      isHost() && hasRoom && filling(),
      place?.accepted && [
        hasRoom && copyField("invitation", t("challenge.link"), location.href),
        h("p.note", t("table.about")),
      ],
      h(
        ".row",
        isAsked && button(t("challenge.accept"), () => sit(), { kind: "primary" }),
        place && button(t(isHost() ? "table.close" : "table.leave"), leave),
        guideButton(api, game, table.ruleset),
      ),
      !isHost() && lessonOffer(api, game),
      place?.accepted && alertSwitches(),
    ];
  }

  function title() {
    const table = room.latest;
    if (table.status !== "open")
      return t(table.match ? "table.begun" : `challenge.${table.status}`);
    if (!placeAt(table)?.accepted) return t("challenge.from", { name: nameOf(table.challenger) });
    return t("table.waiting", { count: table.seats.filter(({ accepted }) => !accepted).length });
  }

  return { isPlayer: () => placeAt(room.latest), title, missed: null, open };
}
