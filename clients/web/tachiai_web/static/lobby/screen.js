// Where a visitor picks a game, and whom to play.

import { account } from "../core/account.js";
import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { preferences } from "../core/saved.js";
import { GAMES, gameName, gameOf, gamePitch } from "../boards/registry.js";
import { isDoubles } from "../boards/seats.js";
import { lobbyTournaments } from "../tournaments/lists.js";
import { onlineBots } from "../challenges/by-name.js";
import { button, choice, tick } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { asPlayer, nameField } from "../account/name-field.js";
import { checkHistory, lessonOffer } from "../lessons/offer.js";
import { botButtons, inviteButton } from "./start-buttons.js";
import { chosenTerms, clockChoice } from "./usual-terms.js";

export async function lobbyScreen(api) {
  // Before anything is drawn, so that no offer goes from under a finger.
  const histories = GAMES.map((game) => checkHistory(api, game));
  const [{ items: bots }] = await Promise.all([api.get("/v1/bots"), ...histories]);
  const [tournaments, usersBots] = [lobbyTournaments(api), onlineBots(api)];

  async function queue(terms) {
    const wishes = preferences.value.peopleOnly ? { humans_only: true, bot_after: null } : {};
    const ticket = await api.create("/v1/tickets", { ...terms, ...wishes }).catch(waitingAlready);
    go(path`#/queue/${ticket.id}`);
  }

  // A player has one ticket, perhaps from another tab or device: that is the wait to show.
  async function waitingAlready(problem) {
    const ticket = problem.code === "already_queued" && (await api.get("/v1/me")).ticket;
    if (!ticket) throw problem;
    return ticket;
  }

  const signUp = () => asPlayer(api, () => focusOn(".level"));

  function view() {
    const { peopleOnly } = preferences.value;
    const terms = chosenTerms();
    const game = gameOf(terms.game);
    const [withBots, withFriends] = waysInto(game);
    return [
      h(".intro", h("h1", t("lobby.title")), h("p", t("lobby.lead"))),
      choice(
        t("lobby.game"),
        "game",
        GAMES.map(tile),
        game.id,
        (id) => preferences.update({ game: id }),
        "tiles",
      ),
      h("p.note.pitch", { "aria-hidden": true }, gamePitch(game)),
      lessonOffer(api, game),
      h(
        ".setup",
        nameField(signUp) ?? greeting(game),
        clockChoice(),
        guideButton(api, game),
      ),
      h(
        ".ways",
        { class: { unranked: !game.ranked } },
        way(withBots, botButtons(api, bots, terms)),
        game.ranked && way("ranked", [
          tick(t("lobby.people_only"), peopleOnly, (only) =>
            preferences.update({ peopleOnly: only }),
          ),
          button(t("lobby.find"), () => asPlayer(api, () => queue(terms)), { kind: "primary" }),
        ]),
        way(withFriends, inviteButton(api, terms)),
      ),
      h(".columns", tournaments(), usersBots()),
    ];
  }

  return { title: () => t("nav.play"), view };
}

function tile(game) {
  const about = h("span.about", h("b", gameName(game.id)), " ", h("span", gamePitch(game)));
  return [game.id, [game.emblem(), about]];
}

/** The names of the words for playing it with bots, and with friends. */
function waysInto(game) {
  if (game.seats === 2) return ["bot", "friend"];
  return isDoubles(game) ? ["bots", "friends"] : ["group", "table"];
}

function way(name, controls) {
  return h(
    "section.panel.way-in",
    h("h2", t(`lobby.${name}`)),
    h("p.note", t(`lobby.${name}.about`)),
    controls,
  );
}

function greeting(game) {
  const standing = account.me?.ratings[game.id];
  return h(
    ".naming",
    h("p.label", t("lobby.playing_as")),
    h(
      "p.greeting",
      h("bdi", account.name),
      standing?.games > 0 && h("span.rating", Math.round(standing.rating)),
      h("a", { href: path`#/players/${account.name}` }, t("player.mine")),
    ),
  );
}
