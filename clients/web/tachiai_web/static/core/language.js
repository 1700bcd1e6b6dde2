// Every word on the page comes through `t`, from the `words` folders, which the server joins.

import { preferences } from "./saved.js";

export const LANGUAGES = { en: "English", it: "Italiano" };

let words = {};
let plurals, lists;
export let language = "en";

/** Load the chosen language, or else the first of the browser's that the page speaks. */
export async function loadLanguage() {
  const wishes = [preferences.value.language, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  const chosen = wishes.find((wish) => Object.hasOwn(LANGUAGES, wish)) ?? "en";
  words = await (await fetch(new URL(`../all-words/${chosen}.json`, import.meta.url))).json();
  language = document.documentElement.lang = chosen;
  plurals = new Intl.PluralRules(language);
  lists = new Intl.ListFormat(language);
}

/** The text under `key`, with its {placeholders} filled. `count` picks among plural forms. */
export function t(key, values = {}) {
  let text = words[key];
  if (text === undefined) throw new Error(`No words for ${key} in ${language}.`);
  if (typeof text === "object") {
    text = text[plurals.select(values.count)] ?? text.other;
  }
  // A name that ends in "!" may end the sentence itself.
  return text.replace(/\{(\w+)\}(\.?)/g, (_, name, stop) =>
    /[.!?]$/.test(values[name]) ? values[name] : values[name] + stop,
  );
}

/** As `t`, for a key made from a server's answer: a newer server may say what the page cannot. */
export function tOr(fallback, key, values) {
  return key in words ? t(key, values) : fallback;
}

export function listOf(items) {
  return lists.format(items.map(String));
}

export function number(value, options) {
  return new Intl.NumberFormat(language, options).format(value).replace("-", "−");
}

export function signed(value, options) {
  return number(value, { maximumFractionDigits: 0, signDisplay: "exceptZero", ...options });
}

export function day(time) {
  return new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
}

export function moment(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/** 75 is 1:15, and 3675 is 1:01:15. */
export function stopwatch(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}
