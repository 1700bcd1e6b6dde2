// A finished match, one action at a time with every hand face up, and its review where it has one.

import { gameOf } from "../boards/registry.js";
import { account } from "../core/account.js";
import { focusOn, run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current } from "../core/router.js";
import { backToOrigin, origin } from "../match/afterwards.js";
import { faultName, ownLogs } from "../match/faults.js";
import { matchLayout } from "../match/layout.js";
import { Positions } from "../match/positions.js";
import { checkDeal, proof } from "../match/proof.js";
import { scoreboard } from "../match/scoreboard.js";
import { fetchRuleset, log, narrate, reason, verdict } from "../match/story.js";
import { transport } from "../match/transport.js";
import { button, menu } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { namesIn } from "../ui/players.js";
import { addressKeeper, numberIn, placeAddress } from "./address.js";
import { dock } from "./dock.js";
import { findings } from "./findings.js";
import { startLearning } from "./learning.js";
import { luckAndPlay } from "./luck.js";
import { hasSignedUp } from "./naming.js";
import { playOn } from "./play-on.js";
import { isFault, Review } from "./review.js";
import { card, decisionCard, marksOf, swingCard } from "./verdict.js";

/** @import { Position } from "../match/positions.js" */

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * With no step it opens on the seat's costliest mistake, once that is known. With "fault" for a
 * step, it opens at the decision in which a hosted bot failed.
 * @param {Api} api
 * @param {string} id A match's.
 * @param {string[]} parts The rest of the address: the step, the seat and the mode.
 */
export async function reviewScreen(api, id, ...parts) {
  let isWanted = current.section === "reviews";
  const keepAddress = addressKeeper(api.signal);
  const url = path`/v1/matches/${id}`;
  /** @type {[Match, Json]} */
  const [match, record] = await Promise.all([api.get(url), api.get(`${url}/record`)]);
  const game = gameOf(match.game);
  const { fault, actions } = record;
  const last = actions.length;
  const seeksFault = Boolean(fault) && parts[0] === "fault";
  const opening = seeksFault ? last : numberIn(parts[0]);
  /** @type {string | null} */
  let mode = ["moment", "learn"].includes(parts[2]) ? parts[2] : null;
  const review = new Review(api, id);
  const positions = new Positions(api, game, record, since);
  const [ruleset, logs] = await Promise.all([
    fetchRuleset(api, game.id, match.ruleset),
    ownLogs(api, match),
    positions.seek(opening ?? match.from?.index ?? 0),
  ]);
  const shown = () => /** @type {Position} */ (positions.shown);
  const deal = await checkDeal(match, record, shown());
  const names = namesIn(match);
  const board = game.board(ruleset);
  /** @type {Reviewed} */
  const subject = { api, game, ruleset, match, names, review, positions };
  const found = findings(subject, open);
  /** @type {number} */
  let seat =
    numberIn(parts[1], game.seats) ??
    (seeksFault ? fault.seat : (logs[0]?.seat ?? match.seat ?? 0));
  /** Whether the address should follow the position. Until then it stays as it was opened. */
  let isPlaced = opening !== null && !seeksFault;
  /** @type {Awaited<ReturnType<typeof startLearning>> | null} */
  let learning = null;

  /**
   * @param {number} step
   * @param {string | null} [as] The mode.
   */
  function go(step, as = null) {
    [isPlaced, mode, learning] = [true, as, null];
    return run(() => positions.seek(step));
  }

  /** The board may be above the window. @type {Parameters<typeof findings>[1]} */
  function open({ step, mode: as }) {
    scrollTo(0, 0);
    return go(step, as);
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const isTaken = /** @type {Element} */ (event.target).closest("input, select, dialog");
    if (isTaken || event.altKey || mode === "learn" || !(event.key in KEYS)) return;
    event.preventDefault();
    go(positions.wanted + KEYS[event.key]);
  }
  document.addEventListener("keydown", pressed, { signal: api.signal });

  /** @param {Promise<void>} coming The review. */
  async function receive(coming) {
    try {
      await coming;
      if (mode === "learn" && canLearn()) return await learn(positions.wanted);
    } finally {
      if (mode === "learn" && !learning) mode = null;
    }
    const costliest = !isPlaced && !seeksFault && review.costliestOf(seat);
    await (costliest ? go(costliest.index) : positions.seek(positions.wanted));
  }
  run(() => receive(isWanted && account.name ? review.ask() : review.find()));

  async function ask() {
    if (!(await hasSignedUp(api, t("review.start")))) return;
    // One who asks at the match's start or end has not picked a position to be judged.
    if ([0, last].includes(positions.wanted)) isPlaced = false;
    isWanted = true;
    await receive(review.ask());
  }

  /** A player is not asked about an opponent's mistakes, where their own cards would show. */
  function canLearn() {
    return (match.seat ?? seat) === seat && review.faultsOf(seat).length > 0;
  }

  async function learn(step = 0) {
    learning = await startLearning(subject, seat, step, stopLearning);
    [isPlaced, mode] = [true, "learn"];
  }

  async function stopLearning() {
    await positions.seek(learning?.step ?? 0);
    focusOn(".review-dock");
    await go(positions.wanted);
  }

  /** @param {number} step */
  function swingAt(step) {
    const isTold = mode === "moment" && review.report;
    return isTold ? review.swingsOf(seat).find(({ until }) => until === step) : undefined;
  }

  /** @param {number} step */
  function since(step) {
    return swingAt(step)?.index ?? review.since(step);
  }

  /** @returns {Table} */
  function table() {
    const { step, view, views, events, known, result } = shown();
    const decision = !swingAt(step) && review.decisionAt(step);
    const isWhole = decision && decision.index === step;
    // A record has no event for a resignation, a timeout or an abort.
    const end = step === last && !result ? [{ ...match, type: "game_over", seat: null }] : [];
    const news = events.slice(known);
    const recent = narrate(game, [...news, ...end], { names, ruleset, history: events });
    const played = decision ? decision.played.slice(step - decision.index) : [];
    const marks = marksOf(played, isWhole && isFault(decision) ? decision.best : []);
    const seen = { view, views, near: seat, isOwn: seat === match.seat, names, events, recent };
    return { ...seen, marks, draft: [], status: "" };
  }

  function verdictCard() {
    const { step, mover, views } = shown();
    const [moment, decision] = [swingAt(step), review.decisionAt(step)];
    if (moment) return swingCard(moment, names[seat]);
    if (!isPlaced && !seeksFault && review.decisionsOf(seat).length && !review.costliestOf(seat)) {
      return card("best", t("review.flawless", { name: names[seat] }), null);
    }
    if (decision) return decisionCard(subject, decision, views[decision.seat]);
    const unreviewed = review.status === "failed" && h("p", t("review.failed"));
    if (step < last) {
      return card(null, t("match.to_move", { name: names[mover ?? 0] }), request(), unreviewed);
    }
    const failed = fault && { name: names[fault.seat], kind: faultName(fault.kind) };
    const how = h("p", reason(game, match, names), " ", failed && t("replay.fault", failed));
    return card(null, verdict(game, match, names), request(), how, unreviewed);
  }

  function request() {
    if (review.status === "done") return null;
    if (review.status !== "working") return button(t("review.start"), ask, { kind: "primary" });
    const { done, total } = review.progress;
    return h("label.note", t("review.working"), h("progress", { max: total || 1, value: done }));
  }

  /** @param {Table} now */
  function frame(now) {
    return {
      log: () => log(narrate(game, now.events, { names, ruleset }), seat),
      details: () => game.details?.(now, ruleset),
    };
  }

  function tools() {
    const faults = review.faultsOf(seat);
    const next = faults.find(({ index }) => index > positions.wanted) ?? faults[0];
    /** @type {(picture: string, label: string, press: () => unknown) => Drawn} */
    const tool = (picture, label, press) =>
      button([icon(picture), label], press, { kind: "quiet.narrow", "data-repeats": true });
    return [
      next && tool("forward", t("review.next_fault"), () => void go(next.index)),
      canLearn() && tool("check", t("review.learn.short"), () => learn()),
    ];
  }

  function extras() {
    const position = shown();
    const own = review.report?.seats[seat];
    const here = { step: positions.wanted, seat, mode };
    const lesson = canLearn() && button(t("review.learn"), () => learn(), { kind: "primary" });
    const download = { href: `${url}/record`, download: `${id}.json` };
    return [
      logs.map(({ panel }) => panel(position.step, go, seeksFault)),
      menu(t("replay.seat"), [...names.entries()], seat, (/** @type {number} */ chosen) => {
        seat = chosen;
        return go(positions.wanted);
      }),
      own && found(own, here, last, lesson),
      position.mover !== null && button(t("review.play_on"), () => playOn(subject, position)),
      origin(match),
      backToOrigin(match),
      own && own.decisions > 0 && luckAndPlay(own, names[seat]),
      proof(deal, record),
      h("a.button.quiet", download, icon("download"), t("replay.record")),
    ];
  }

  function replayView() {
    const now = table();
    const hasBetter = now.marks?.some(({ kind }) => kind === "better");
    const scene = hasBetter ? `step-${shown().step}-${seat}` : null;
    return matchLayout(game, ruleset, match, {
      play: [
        scoreboard(game, match, now, shown().mover),
        h(".board.looked-at", board(now)),
        dock(scene, verdictCard(), transport(positions.wanted, last, go)),
      ],
      tools: tools(),
      extras: extras(),
      ...frame(now),
    });
  }

  /** @param {NonNullable<typeof learning>} lesson */
  function learningView(lesson) {
    const now = lesson.table();
    return matchLayout(game, ruleset, match, {
      play: [
        scoreboard(game, match, now, seat),
        h(".board", { class: { "looked-at": !now.playing } }, lesson.board(now)),
        dock(lesson.scene, lesson.dock()),
      ],
      tools: button([icon("close"), t("review.learn.stop")], stopLearning, { kind: "quiet" }),
      ...frame(now),
    });
  }

  function view() {
    const place = { step: learning?.step ?? positions.wanted, seat, mode };
    if (isPlaced) keepAddress(placeAddress(id, place, isWanted ? "reviews" : "replays"));
    if (learning) return h(".review", learningView(learning));
    // The position would show every hand while the exercise loads.
    return mode === "learn"
      ? h("p.loading", t("loading"))
      : h(".review", { "data-step": shown().step }, replayView());
  }

  const title = () => t(isWanted || review.report ? "review.title" : "replay.title");
  return { placesInbox: true, title, view };
}
