// A review from one seat: the chart, and the list of its decisions and its changes of fortune.

import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { listOf, signed, t } from "../core/language.js";
import { oneAtATime } from "../core/time.js";
import { placeAddress } from "./address.js";
import { chanceChart } from "./chart.js";
import { isFault } from "./review.js";
import { sign, swingKind, tellChoice, verdictName } from "./wording.js";

/** @import { Place } from "./address.js" */

/** The list fetches at most this many views to word its choices. Past that it has the verdicts. */
const MOST_VIEWS = 100;

/**
 * Gives the view.
 * @param {Reviewed} subject
 * @param {(place: Place) => unknown} open
 */
export function findings(subject, open) {
  const { match, names, review, positions } = subject;
  /** @type {Map<number, Json>} */
  const views = new Map();
  const inTurn = oneAtATime();
  /** How many views have come. Each may change a row's height. */
  let arrived = 0;

  /** @param {Judged} decision */
  function wordsFor(decision) {
    const { index, played } = decision;
    const words = tellChoice(subject, played, views.get(index));
    if (words || views.has(index) || (views.size >= MOST_VIEWS && !isFault(decision))) return words;
    views.set(index, undefined);
    inTurn(() =>
      run(async () => {
        views.set(index, await positions.viewFor(decision));
        arrived += 1;
      }),
    );
    return words;
  }

  /** @param {number} seat */
  function entries(seat) {
    const swings = review.swingsOf(seat).map((it) => ({
      place: { step: it.until, seat, mode: "moment" },
      kind: swingKind(it),
      words: "",
      change: it.after - it.before,
    }));
    const chosen = review.decisionsOf(seat).filter(({ verdict }) => verdict !== "forced");
    const decisions = chosen.map((it) => ({
      place: { step: it.index, seat, mode: null },
      kind: it.verdict,
      words: wordsFor(it),
      change: isFault(it) ? -it.loss : 0,
    }));
    return [...swings, ...decisions].sort((one, other) => one.place.step - other.place.step);
  }

  /**
   * @param {ReturnType<typeof entries>[number]} entry
   * @param {Place} here
   */
  function row({ place, kind, words, change }, here) {
    /** @param {MouseEvent} click */
    function onclick(click) {
      if (click.ctrlKey || click.metaKey || click.shiftKey) return;
      click.preventDefault();
      return open(place);
    }
    const isHere = place.step === here.step && place.mode === here.mode;
    return h(
      "li",
      { "data-verdict": kind, class: { notable: change } },
      h(
        "a",
        { href: placeAddress(match.id, place), "aria-current": isHere, onclick },
        h("span.note", place.mode ? "" : place.step, " "),
        sign(kind),
        h(
          "span",
          h("b", { class: { unseen: words && !change } }, verdictName(kind), " "),
          h("bdi", words),
        ),
        change !== 0 && h("span.note", " ", signed(100 * change)),
        isHere && h("i", { key: arrived, created: keepInList }),
      ),
    );
  }

  /**
   * @param {ReviewedSeat} seat
   * @param {Place} here
   * @param {number} last
   * @param {Drawn} learn The way into "Learn from your mistakes".
   */
  return (seat, here, last, learn) => {
    const own = review.decisionsOf(seat.seat);
    if (!own.length) return h("p", t("review.no_decisions", { name: names[seat.seat] }));
    const go = (/** @type {number} */ step) => open({ step, seat: seat.seat });
    return [
      h("h2.label", t("review.chances")),
      chanceChart(own, seat.score, { step: here.step, last, go }),
      h("p.review-tally", tally(seat)),
      learn,
      h(
        "ol.review-list",
        { "aria-label": t("review.decisions"), "data-repeats": true },
        entries(seat.seat).map((entry) => row(entry, here)),
      ),
    ];
  };
}

/** Scrolls the list, and not the page, to the row that holds this. @param {HTMLElement} inner */
function keepInList(inner) {
  requestAnimationFrame(() => {
    const [item, list] = [inner.closest("li"), inner.closest("ol")];
    if (!item || !list) return;
    const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
    const isHidden = list.scrollTop > item.offsetTop || list.scrollTop < lowest;
    if (isHidden) list.scrollTop = (item.offsetTop + lowest) / 2;
  });
}

/** @param {ReviewedSeat} seat */
function tally({ decisions, faults }) {
  const made = Object.entries(faults).filter(([, count]) => count);
  const counted = made.map(([name, count]) => t(`review.count.${name}`, { count }));
  const what = counted.length ? listOf(counted) : t("review.count.none");
  return t("review.tally", { count: decisions, what });
}
