// A game's JSON as text that a person can read, with no knowledge of the game.

import { t } from "../core/language.js";

/** `more_chips` and `moreChips` become "More chips". @param {string} name */
export function readable(name) {
  const spaced = name
    .replace(/[a-z][A-Z](?=[a-z])/g, (pair) => `${pair[0]} ${pair[1].toLowerCase()}`)
    .replaceAll("_", " ");
  return capitalised(spaced);
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Returns whether the value is a list or an object. @param {Json} value */
export function isNested(value) {
  return typeof value === "object" && value !== null;
}

/**
 * Returns any value on one line. What is nested in it stands in brackets.
 * @param {Json} value
 * @returns {string}
 */
export function inLine(value) {
  if (typeof value === "boolean") return t(value ? "plain.yes" : "plain.no");
  if (!isNested(value)) return String(value ?? "") || "–";
  const parts = Object.entries(value).map(([key, each]) => {
    const text = isNested(each) && Object.keys(each).length ? `(${inLine(each)})` : inLine(each);
    if (Array.isArray(value)) return text;
    return readable(key).toLowerCase() + (each === true ? "" : ` ${text}`);
  });
  return parts.join(", ") || "–";
}

/** `{ type: "play", card: 7 }` becomes "Play: card 7". @param {Json} action */
export function actionLabel(action) {
  const { type, ...rest } = action;
  if (typeof type !== "string" || !type) {
    return Object.keys(action).length ? capitalised(inLine(action)) : t("plain.go_on");
  }
  return Object.keys(rest).length ? `${readable(type)}: ${inLine(rest)}` : readable(type);
}

/**
 * Returns the event's own text, with a player's name for each "seat N", and any private part.
 * @param {Json} event
 * @param {{ names: string[] }} story
 */
export function eventText({ text, private: secret }, { names }) {
  const told = String(text ?? "").replace(/\bseat (\d)\b/gi, (all, seat) => names[seat] ?? all);
  return secret == null ? told : `${told} (${inLine(secret)})`;
}
