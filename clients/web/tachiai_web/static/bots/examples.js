// A bot to start from in each language. It plays every game, and its comments are translated.

import { t } from "../core/language.js";

/** @type {Record<Language, { label: string, suffixes: string[], example: () => string }>} */
export const LANGUAGES = {
  python: { label: "Python", suffixes: [".py"], example: python },
  javascript: { label: "JavaScript", suffixes: [".js", ".mjs"], example: javascript },
};

/** @param {Language} language */
export function mainFile(language) {
  return `main${LANGUAGES[language].suffixes[0]}`;
}

/**
 * @param {string} start What begins each of its lines.
 * @param {string} topic
 */
function comment(start, topic) {
  return t(`bots.example.${topic}`).replace(/^/gm, `${start} `);
}

function python() {
  return `${comment("#", "deals")}
DEALS = 4


${comment("#", "choose")}
def choose(view, legal_actions, context):
    if len(legal_actions) == 1:
        return legal_actions[0]
${comment("    #", "playouts")}
    choices = legal_actions[:20]
    scores = context.playouts(choices, DEALS)
    best = scores.index(max(scores))
${comment("    #", "print")}
    print(choices[best], scores[best])
    return choices[best]
`;
}

function javascript() {
  return `${comment("//", "deals")}
const DEALS = 4;

${comment("//", "choose")}
export function choose(view, legalActions, context) {
  if (legalActions.length === 1) return legalActions[0];
${comment("  //", "playouts")}
  const choices = legalActions.slice(0, 20);
  const scores = context.playouts(choices, DEALS);
  const best = scores.indexOf(Math.max(...scores));
${comment("  //", "print")}
  console.log(JSON.stringify(choices[best]), scores[best]);
  return choices[best];
}
`;
}
