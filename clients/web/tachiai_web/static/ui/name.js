// Asks a newcomer for a name, and signs them up only when they first need an account.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { textField } from "./controls.js";
import { wordProblem } from "./refusals.js";

const ANIMALS = ["tanuki", "kitsune", "tsuru", "koi", "usagi", "kame", "taka", "shika", "kuma"];

const typed = { text: suggestion(), fault: null };

function suggestion() {
  const below = (bound) => Math.floor(Math.random() * bound);
  return `${ANIMALS[below(ANIMALS.length)]}-${1000 + below(9000)}`;
}

export function nameField() {
  if (account.name) return null;
  return h(
    ".naming",
    textField("name", t("name.label"), typed),
    h("p.note", t("name.hint"), " ", h("a", { href: "#/account" }, t("name.have_one"))),
  );
}

/** Do `deed` as a player, signing up first under the typed name if need be. */
export async function asPlayer(api, deed) {
  try {
    if (!account.name) await account.register(api, typed.text.trim());
  } catch (problem) {
    if (![409, 422].includes(problem.status)) throw problem;
    typed.fault = () => (problem.status === 422 ? t("name.invalid") : wordProblem(problem));
    document.getElementById("name").focus();
    return;
  }
  await deed();
}
