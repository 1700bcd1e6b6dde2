// A review from one seat at a time: the chart, the moments that mattered, and luck against play.

import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button, choice } from "../ui/controls.js";
import { namesIn } from "../ui/players.js";
import { chanceChart } from "./chart.js";
import { luckAndPlay } from "./luck.js";
import { positionPanel } from "./position.js";
import { headline, tally, tellMoment } from "./wording.js";

/** @typedef {{ game: Game, ruleset: Json, match: Match, record: Json, bots: Json[] }} Subject */

/**
 * Gives the view.
 * @param {Api} api
 * @param {Subject} subject
 * @param {ReviewReport} report
 */
export function findings(api, subject, report) {
  const { match } = subject;
  const names = namesIn(match);
  const position = positionPanel(api, subject);
  let seat = report.seats[0];
  /** @type {Judged[]} */
  let own = [];
  let place = 0;

  const placeOf = (/** @type {ReviewedMoment} */ { index }) =>
    own.findIndex((decision) => decision.index === index);

  /** @param {number} to */
  function select(to) {
    place = Math.max(0, Math.min(own.length - 1, to));
    if (own.length) run(() => position.positions.seek(own[place].index));
  }

  /** @param {number} number */
  function takeSeat(number) {
    seat = report.seats[number];
    own = report.decisions.filter((decision) => decision.seat === number);
    const first = seat.moments.find(({ kind }) => kind === "fault") ?? seat.moments[0];
    select(first ? placeOf(first) : 0);
  }
  takeSeat(match.seat ?? 0);

  /** @param {number} to */
  function show(to) {
    select(to);
    const panel = /** @type {HTMLElement} */ (document.querySelector(".review-position"));
    panel.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {ReviewedMoment} moment */
  function momentItem(moment) {
    const at = placeOf(moment);
    return h(
      "li",
      { "data-verdict": moment.kind === "fault" ? own[at].verdict : null },
      h("h3", headline(at, moment.kind === "fault" ? own[at].verdict : moment.kind)),
      h("p", tellMoment(subject, moment, own[at])),
      button(t("review.show"), () => show(at), {
        "aria-label": t("review.show_this", { number: at + 1 }),
      }),
    );
  }

  function story() {
    return [
      h(
        "section.panel",
        h("h2", t("review.chances")),
        chanceChart(own, seat.score, place, show),
        h("p.note", tally(seat), " ", t("review.fairly", { name: names[seat.seat] })),
      ),
      h(
        "section.panel.review-moments",
        h("h2", t("review.moments")),
        seat.moments.length ? h("ol", seat.moments.map(momentItem)) : h("p", t("review.calm")),
      ),
      luckAndPlay(seat, names[seat.seat]),
    ];
  }

  const seats = [...names.entries()];

  return () => [
    choice(t("review.seat"), "seat", seats, seat.seat, takeSeat),
    own.length
      ? h(".review-parts", h(".stack", story()), position.view(own, place, select))
      : h("p", t("review.no_decisions", { name: names[seat.seat] })),
  ];
}
