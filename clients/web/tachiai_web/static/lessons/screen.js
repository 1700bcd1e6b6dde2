// A game's guided first match: its own board, under a note that teaches one rule at a time.

import { asPlayer, nameField } from "../account/name-field.js";
import { GAMES, gameName, gameOf } from "../boards/registry.js";
import { sideWith } from "../boards/seats.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { preferences } from "../core/saved.js";
import { inbox } from "../frame/inbox.js";
import { scoreboard } from "../match/scoreboard.js";
import { fetchRuleset, narrate, refusalIn, verdict } from "../match/story.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { Course, SEAT } from "./course.js";
import { hasMet, lessonLink, meet, origins } from "./offer.js";

/**
 * @param {Api} api
 * @param {string} id
 */
export async function lessonScreen(api, id) {
  const game = gameOf(id);
  const script = await game.lesson?.();
  if (!script) throw new Problem(404, { code: "not_found" });
  const ruleset = await fetchRuleset(api, id);
  const course = new Course(api, game, script.default, ruleset);
  await course.start();
  meet(id);

  const board = game.board(ruleset);
  // The history keeps it through a reload.
  const origin = origins.get(id) || history.state?.origin || "#/";
  if (!api.signal.aborted) history.replaceState({ origin }, "");
  const title = () => t("lesson.title", { game: gameName(id) });
  const seats = [...Array(game.seats).keys()];
  /** @type {Json} As much of a match as the scoreboard reads. */
  const match = { seat: SEAT, players: seats.map(() => ({})) };

  function names() {
    const own = sideWith(game, SEAT);
    const rivals = seats.filter((seat) => !own.includes(seat));
    return seats.map((seat) => {
      if (own.includes(seat)) return t(seat === SEAT ? "lesson.you" : "lesson.partner");
      return t("lesson.rival") + (rivals.length > 1 ? `\u00a0${rivals.indexOf(seat) + 1}` : "");
    });
  }

  function refusal() {
    const { decision, step } = course;
    const rule = decision?.refusal?.rule;
    if (rule === "too_soon") return t("lesson.wait");
    if (rule === "off_script")
      return tOr(t("lesson.instead"), `${id}.lesson.${step?.say}.instead`, {});
    return refusalIn(game, decision, ruleset);
  }

  /** @returns {Table} */
  function table() {
    const { decision, chronicle, step, notes } = course;
    const turn = decision?.closed ? null : decision;
    const story = { names: names(), ruleset, history: chronicle.events };
    const news = game.news(course.recent, SEAT, ruleset);
    return {
      view: decision?.view ?? course.view,
      staged: chronicle.staged,
      near: SEAT,
      names: story.names,
      events: chronicle.events,
      recent: narrate(game, news, story),
      draft: decision?.actions ?? [],
      status: step && !decision ? t("lesson.read") : "",
      playing: true,
      isOwn: true,
      turn,
      refusal: refusal(),
      marks: turn ? [{ action: step?.action, kind: "hint" }] : [],
      notes,
    };
  }

  function coach() {
    const { step, index, steps } = course;
    const next = { kind: "primary", key: index, "aria-describedby": "coaching", created: focus };
    return h(
      ".coach",
      h("p", { id: "coaching", role: "status" }, t(`${id}.lesson.${step?.say ?? "end"}`)),
      h("a.button.quiet", { href: origin }, icon("close"), t("lesson.leave")),
      step && !step.action && button(t("lesson.next"), () => course.next(), next),
      h("progress", { value: index, max: steps.length, "aria-label": t("lesson.progress") }),
    );
  }

  async function play() {
    /** @type {{ items: { name: string, games: string[] }[] }} Weakest first. */
    const { items } = await api.get("/v1/bots");
    const [random, easy = random] = items.filter(({ games }) => games.includes(id));
    const terms = { game: id, clock: "rapid", bot: easy.name };
    preferences.update({ game: id });
    go(path`#/matches/${(await api.create("/v1/matches", terms)).id}`);
  }

  function ending() {
    const start = () => asPlayer(api, play);
    const isAwaited = origin !== "#/";
    // Whoever came by a link, perhaps through another lesson, is to play that link's version.
    const ways = [
      origin,
      ...GAMES.filter(({ base }) => base === id).map((it) => origins.get(it.id)),
    ];
    const isByLink = isAwaited && ways.some((way) => way?.startsWith("#/links/"));
    return h(
      "section.panel.result.won",
      { tabindex: -1, created: focus },
      h("h2", verdict(game, course.view, names(), SEAT)),
      !isByLink && nameField(start),
      h(
        ".row",
        !isByLink && button(t("lesson.play"), start, { kind: isAwaited ? "" : "primary" }),
        h(
          "a.button",
          { href: origin, class: { primary: isAwaited } },
          t(isAwaited ? "lesson.back" : "to_lobby"),
        ),
      ),
    );
  }

  /** A game that builds on another teaches only what it adds. */
  function groundwork() {
    const isNeeded = course.index === 0 && !hasMet(game.base) && gameOf(game.base).lesson;
    return isNeeded && lessonLink(game.base, t("lesson.base", { game: gameName(game.base) }));
  }

  function view() {
    const now = table();
    const isOver = !course.step;
    const isCalled = account.me?.matches.some((/** @type {Match} */ it) => it.to_move === it.seat);
    return [
      isCalled && inbox(),
      h(
        ".match.lesson",
        { "data-game": id, "data-status": "live", "data-step": course.index },
        h("h1.unseen", title()),
        h(
          ".play",
          coach(),
          scoreboard(game, match, now, now.view.to_move),
          h(".board", { inert: isOver, onclick: () => course.chronicle.skip() }, board(now)),
          groundwork(),
          isOver && ending(),
        ),
      ),
    ];
  }

  return { placesInbox: true, title, view };
}

/** @param {HTMLElement} element */
function focus(element) {
  element.focus({ preventScroll: true });
}
