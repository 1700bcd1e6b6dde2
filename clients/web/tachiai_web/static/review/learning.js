// "Learn from your mistakes": each of a seat's faults as the seat saw it, to be played again.

import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Chronicle } from "../match/chronicle.js";
import { Decision } from "../match/decision.js";
import { narrate, refusalIn } from "../match/story.js";
import { button } from "../ui/controls.js";
import { hasSignedUp } from "./naming.js";
import { playOn } from "./play-on.js";
import { isFault } from "./review.js";
import { card, choiceLine, comparison, marksOf } from "./verdict.js";
import { tellReason } from "./wording.js";

/** @import { Position } from "../match/positions.js" */
/** @typedef {"asking" | "judging" | "unjudged" | "wrong" | "right" | "answer" | "end"} Stage */

/**
 * Starts at the seat's first fault from that step on.
 * @param {Reviewed} subject
 * @param {number} seat The visitor's own, unless they only watched.
 * @param {number} step
 * @param {() => unknown} leave
 */
export async function startLearning(subject, seat, step, leave) {
  const { api, game, ruleset, match, names, review, positions } = subject;
  const faults = review.faultsOf(seat);
  /** The places of those that the player has put right, and of those that they were told. */
  const [solved, told] = [new Set(), new Set()];
  // A record's events name every card. The match's own name those that the visitor saw.
  const chronicle = new Chronicle(api, game, match.id);
  let place = 0;
  /** @type {Position} */
  let position;
  /** @type {Stage} */
  let stage = "asking";
  /** @type {Judged} */
  let tried;
  /** @type {Decision} */
  let turn;
  /** @type {(table: Table) => Drawn} */
  let board;

  /** @param {Stage} next */
  function enter(next) {
    stage = next;
    scrollTo(0, 0);
    focusOn(next === "asking" ? ".prompt" : ".review-dock");
  }

  /** @param {number} to */
  async function turnTo(to) {
    if (to === faults.length) return enter("end");
    position = await positions.at(faults[to].index);
    place = to;
    ask();
  }

  function ask() {
    const seen = { ...match, view: position.views[seat], legal_actions: position.legal };
    turn = new Decision(api, seen, { preview: game.preview, save: () => {}, submit });
    board = game.board(ruleset);
    enter("asking");
  }

  /** @param {Json[]} actions */
  async function submit(actions) {
    const asked = turn;
    const isAwaited = () => turn === asked && stage === "judging";
    tried = { ...faults[place], played: actions };
    enter("judging");
    try {
      const judged = await judge(actions);
      if (!judged || !isAwaited()) return;
      tried = judged;
      if (!isFault(judged) && !told.has(place)) solved.add(place);
      enter(isFault(judged) ? "wrong" : "right");
    } finally {
      if (isAwaited()) enter("unjudged");
    }
  }

  /** @param {Json[]} actions */
  async function judge(actions) {
    const fault = faults[place];
    if (isSame(actions, fault.played)) return fault;
    if (isSame(actions, fault.best)) return { ...fault, played: actions, verdict: "best" };
    if (!(await hasSignedUp(api, t("review.learn")))) return undefined;
    return review.judge(fault, actions);
  }

  function tell() {
    told.add(place);
    enter("answer");
  }

  function marks() {
    const { played, best } = faults[place];
    if (stage === "right") return marksOf(played, tried.played);
    if (stage === "answer") return marksOf(played, best);
    if (stage === "end" || stage === "asking") return [];
    return marksOf(tried.played);
  }

  /** @returns {Table} */
  function table() {
    const events = chronicle.events.slice(0, position.events.length);
    const news = game.news(events.slice(position.known), seat, ruleset);
    const recent = narrate(game, news, { names, ruleset, history: events });
    const seen = { near: seat, isOwn: true, names, events, recent, status: "" };
    if (stage !== "asking")
      return { ...seen, view: position.views[seat], draft: [], marks: marks() };
    const { view, actions: draft, closed } = turn;
    const refusal = refusalIn(game, turn, ruleset);
    return { ...seen, view, draft, refusal, playing: true, turn: closed ? null : turn };
  }

  function feedback() {
    const [fault, view] = [faults[place], position.views[seat]];
    const count = h("span.chances", t("review.learn.count", { at: place + 1, of: faults.length }));
    const title = t(`review.learn.${stage}`);
    /** @type {(kind: string, actions: Json[]) => Drawn} */
    const line = (kind, actions) => choiceLine(subject, kind, actions, view);
    if (stage === "asking") return card(fault.verdict, title, count, line("then", fault.played));
    if (stage === "answer") return card("best", title, count, comparison(subject, fault, view));
    if (stage === "end") {
      const score = t("review.learn.score", { count: solved.size, of: faults.length });
      return card(null, title, null, h("p", score));
    }
    const mine = line("tried", tried.played);
    if (stage === "right") {
      const isBest = isSame(tried.played, fault.best);
      const why = [line("then", fault.played), h("p.reason", tellReason(game, fault))];
      return card(tried.verdict, title, count, mine, isBest ? why : line("alike", fault.best));
    }
    if (stage !== "wrong") return card(null, title, count, mine);
    const heading = tried === fault ? t("review.learn.same") : title;
    return card(tried.verdict, heading, count, mine, h("p.reason", tellReason(game, tried)));
  }

  function buttons() {
    /** @type {(name: string, press: () => unknown, kind?: string) => Drawn} */
    const offer = (name, press, kind = "") =>
      button(t(`review.learn.do.${name}`), press, { key: name, kind });
    const next = () => turnTo(place + 1);
    const onward = place + 1 < faults.length ? "next" : "finish";
    if (stage === "end") return offer("leave", leave, "primary");
    if (stage === "asking" || stage === "judging")
      return [offer("tell", tell), offer("skip", next)];
    if (stage === "wrong" || stage === "unjudged") {
      return [offer("tell", tell), offer("skip", next), offer("again", ask, "primary")];
    }
    const play = () => playOn(subject, position, stage === "right" ? tried.played : []);
    return [offer("again", ask), offer("play_on", play), offer(onward, next, "primary")];
  }

  await chronicle.reach(match.version);
  await turnTo(
    Math.max(
      0,
      faults.findIndex(({ index }) => index >= step),
    ),
  );
  return {
    get step() {
      return position.step;
    },
    get scene() {
      return `${place}-${stage}`;
    },
    table,
    board: (/** @type {Table} */ drawn) => board(drawn),
    dock: () => [feedback(), h(".review-answers", buttons())],
  };
}

/** @type {(one: Json[], other: Json[]) => boolean} */
function isSame(one, other) {
  const text = (/** @type {Json[]} */ actions) =>
    JSON.stringify(actions.map((action) => Object.entries(action).sort()));
  return text(one) === text(other);
}
