// A table for three or four, until its match begins: who sits where, and the link that brings the others.

import { asPlayer, nameField } from "../account/name-field.js";
import { gameName, gameOf } from "../boards/registry.js";
import { isDoubles } from "../boards/seats.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { alertSwitches } from "../frame/alert-switches.js";
import { fetchRuleset } from "../match/story.js";
import { button, copyField, menu } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { nameOf } from "../ui/players.js";
import { termsOf } from "../ui/terms.js";
import { awaitMatch } from "./awaiting.js";
import { placeAt, seating } from "./seating.js";

const USUAL_BOT = "steady";

/**
 * @param {Api} api
 * @param {Gathering} table As it was when the screen opened.
 */
export async function tableScreen(api, table) {
  const url = path`/v1/challenges/${table.id}`;
  const game = gameOf(table.game);
  /** @type {{ items: { name: string, games: string[] }[] }} */
  const { items: bots } = await api.get("/v1/bots");
  let bot = USUAL_BOT;
  const isOpen = () => table.status === "open";
  const isHost = () => table.challenger.name === account.name;

  const hear = awaitMatch(
    api,
    table,
    (news) => (table = news),
    () => placeAt(table),
  );

  /**
   * If the table has closed meanwhile, the screen says so. Other refusals get a notice.
   * @param {Promise<Gathering>} request
   */
  async function change(request) {
    try {
      hear(await request);
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.status !== 409) throw problem;
      hear(await api.get(url));
      if (isOpen()) throw problem;
    }
  }

  /** @param {number} [seat] */
  const sit = (seat) => asPlayer(api, () => change(api.post(`${url}/accept`, { seat })));
  /** @param {number} [seat] Without it, every free one. */
  const seatBot = (seat) => change(api.post(`${url}/seats`, { player: bot, seat }));
  /** @param {number} seat */
  const free = (seat) => change(api.delete(`${url}/seats/${seat}`));

  async function leave() {
    await change(isHost() ? api.delete(url) : api.post(`${url}/leave`));
    if (!table.match) go("#/");
  }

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
        guideButton(game, () => fetchRuleset(api, game.id, table.ruleset)),
      ),
      place?.accepted && alertSwitches(),
    ];
  }

  const closed = () => [
    table.decline_reason && h("p", h("q", h("bdi", table.decline_reason))),
    h(
      ".row",
      h("a.button.primary", { href: "#/" }, t("to_lobby")),
      table.match && h("a.button", { href: path`#/matches/${table.match}` }, t("nav.watch")),
    ),
  ];

  function title() {
    if (!isOpen()) return t(table.match ? "table.begun" : `challenge.${table.status}`);
    if (!placeAt(table)?.accepted) return t("challenge.from", { name: nameOf(table.challenger) });
    return t("table.waiting", { count: table.seats.filter(({ accepted }) => !accepted).length });
  }

  return {
    subject: table.id,
    title,
    view: () =>
      h(
        "section.panel.alone.gathering",
        h("h1", { "aria-live": "polite" }, title()),
        h("p.label", gameName(game.id), " · ", termsOf({ ...table, rated: false })),
        isOpen() ? open() : closed(),
      ),
  };
}
