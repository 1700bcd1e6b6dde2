// A playtest's answers, as the server words them: the verdict, the rivals' and the real matches'.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { bullets, folded } from "./wording.js";

/** @type {Record<string, string>} So that no meaning rests on colour. */
const MARKS = { good: "✓", bad: "✗", split: "?" };

/**
 * @param {Answer} answer
 * @param {(answer: Answer) => unknown} playMore
 */
export function answerView(answer, playMore) {
  const { topic, tone, question, headline, sentences, findings, listed } = answer;
  const grounds = findings.length > 0 && h("ul.grounds", findings.map(finding));
  const text = sentences.length > 0 && h("p", sentences.join(" "));
  const body = [
    topic === "real" ? [text, grounds] : [grounds, text],
    listed.length > 0 &&
      (topic === "real"
        ? folded(t("playtest.comments", { count: listed.length }), bullets(listed))
        : bullets(listed)),
    answer.more_games && button(t("playtest.more"), () => playMore(answer), { kind: "primary" }),
  ];
  const heading = [h("span.question", question), " ", headline && h("span.headline", headline)];
  return h(
    `section.answer.${topic}`,
    { "data-tone": tone },
    topic === "rival" ? folded(heading, body) : [h("h2", heading), body],
  );
}

/** @param {Answer["findings"][number]} found */
function finding({ tone, label, text }) {
  const mark = h("span.sign", { "aria-hidden": true }, MARKS[tone] ?? "•");
  const named = label && [h("b", /[:.?!]$/.test(label) || !text ? label : `${label}:`), " "];
  return h("li", { "data-tone": tone }, mark, h("span", named, text));
}
