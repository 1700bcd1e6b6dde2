// The card under the board, which says what the review makes of the position.

import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { isFault } from "./review.js";
import { chances, sign, swingKind, tellChoice, tellReason, verdictName } from "./wording.js";

/**
 * @param {string | null} kind A verdict or a moment's kind, which gives its sign and colour.
 * @param {Drawn} title
 * @param {Drawn} aside Goes at the end of the title's line.
 * @param {Drawn[]} body
 */
export function card(kind, title, aside, ...body) {
  return h(
    ".review-verdict",
    { role: "status", "data-verdict": kind },
    h(".headline", kind && sign(kind), h("h2", title), aside),
    body,
  );
}

/**
 * @param {Reviewed} subject
 * @param {Judged} decision
 * @param {Json} view The one in which it was made.
 */
export function decisionCard(subject, decision, view) {
  const { verdict, seat, chance, loss } = decision;
  return card(
    verdict,
    [verdictName(verdict), " ", h("bdi.note", subject.names[seat])],
    chances(chance, chance - loss),
    comparison(subject, decision, view),
  );
}

/**
 * The choice that was made, the best one if that is another, and the reason.
 * @param {Reviewed} subject
 * @param {Judged} decision
 * @param {Json} view
 */
export function comparison(subject, decision, view) {
  const { played, best, verdict } = decision;
  const reason = tellReason(subject.game, decision);
  return [
    h(
      "p.choices",
      choiceLine("played", tellChoice(subject, played, view)),
      isFault(decision) && choiceLine("better", tellChoice(subject, best, view)),
      verdict === "good" && choiceLine("alike", tellChoice(subject, best, view)),
    ),
    reason && h("p.reason", reason),
  ];
}

/**
 * @param {string} kind
 * @param {string} words
 */
export function choiceLine(kind, words) {
  return [h(`span.${kind}`, t(`review.choice.${kind}`), " ", h("b", h("bdi", words))), " "];
}

/**
 * @param {ReviewedMoment} moment
 * @param {string} name Of the seat whose chance it moved.
 */
export function swingCard(moment, name) {
  const kind = swingKind(moment);
  return card(
    kind,
    [verdictName(kind), " ", h("bdi.note", name)],
    chances(moment.before, moment.after),
    h("p", tOr("", `review.swing.${kind}`, { name })),
  );
}

/**
 * What a board marks of a decision.
 * @param {Json[]} played
 * @param {Json[]} better
 * @returns {Mark[]}
 */
export function marksOf(played, better = []) {
  return [
    ...played.map((action) => ({ action, kind: /** @type {const} */ ("played") })),
    ...better.map((action) => ({ action, kind: /** @type {const} */ ("better") })),
  ];
}
