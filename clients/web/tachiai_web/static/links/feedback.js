// Asks a player of a link's match how much fun it was, and then for a line.

import { Api } from "../core/api.js";
import { reveal } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { oneAtATime } from "../core/time.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/players.js";

const STEPS = [1, 2, 3, 4, 5];
const LONGEST_COMMENT = 200;

/**
 * Gives a view of the question.
 * @param {Match} match
 * @param {LinkMention} link
 */
export function feedbackForm({ id, feedback }, { owner }) {
  // An answer is still saved if the player leaves the screen at once.
  const api = new Api(new AbortController().signal);
  /** What the server has, and what it will have once every request has gone. */
  let [saved, given] = [feedback, feedback];
  let typed = feedback?.comment ?? "";
  const inTurn = oneAtATime();

  /** @param {Feedback} answer */
  async function save({ fun, comment }) {
    const answer = { fun, comment: comment || null };
    given = answer;
    try {
      await inTurn(() => api.put(path`/v1/matches/${id}/feedback`, answer));
      saved = answer;
    } finally {
      if (given === answer) given = saved;
    }
  }

  const step = (/** @type {number} */ fun) =>
    button([fun, " ", h("span", t(`feedback.fun.${fun}`))], () => save({ ...given, fun }), {
      "aria-pressed": given?.fun === fun,
    });

  /** @param {Feedback} answer */
  function line({ fun }) {
    const send = () => save({ fun, comment: typed.trim() });
    const isSent = Boolean(saved?.comment) && saved?.comment === typed.trim();
    return h(
      ".row.joined",
      { created: reveal },
      h("input", {
        type: "text",
        value: typed,
        maxlength: LONGEST_COMMENT,
        enterkeyhint: "send",
        autocomplete: "off",
        placeholder: t("feedback.comment"),
        "aria-label": t("feedback.comment"),
        oninput: (/** @type {Json} */ { target }) => (typed = target.value),
        // This follows Enter, and also leaving the field, as by a tap on "Play again".
        onchange: send,
      }),
      button(isSent ? [icon("check"), t("feedback.sent")] : t("feedback.send"), send),
    );
  }

  return () =>
    h(
      "fieldset.feedback",
      { created: reveal },
      h("legend", t("feedback.question")),
      h(".steps-of-fun", STEPS.map(step)),
      given && line(given),
      h(
        "p.note",
        { role: "status" },
        t(saved ? "feedback.saved" : "feedback.reader", { name: nameOf(owner) }),
      ),
    );
}
