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
 * The choice that was made, what is wrong with it, and the best one if that is another.
 * @param {Reviewed} subject
 * @param {Judged} decision
 * @param {Json} view
 */
export function comparison(subject, decision, view) {
  const { played, best, verdict } = decision;
  return [
    choiceLine(subject, "played", played, view),
    isFault(decision) && [
      h("p.reason", tellReason(subject.game, decision)),
      choiceLine(subject, "better", best, view),
    ],
    verdict === "good" && choiceLine(subject, "alike", best, view),
  ];
}

/**
 * @param {Reviewed} subject
 * @param {string} kind
 * @param {Json[]} actions
 * @param {Json} view
 */
export function choiceLine(subject, kind, actions, view) {
  const words = tellChoice(subject, actions, view);
  return h(`p.${kind}`, t(`review.choice.${kind}`), " ", h("b", h("bdi", words)));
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
