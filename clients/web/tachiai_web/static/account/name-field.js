// Asks a newcomer for a name, and signs them up only when they first need an account.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { signUp } from "../core/saved.js";
import { textField } from "../ui/controls.js";
import { wordProblem } from "../ui/refusals.js";
import { signInLink } from "./sign-in.js";

const ANIMALS = ["tanuki", "kitsune", "tsuru", "koi", "usagi", "kame", "taka", "shika", "kuma"];

const suggested = suggestion();
const typed = { text: signUp.value.name ?? suggested, fault: null };
const taken = () => t("problem.name_taken");

function suggestion() {
  const below = (bound) => Math.floor(Math.random() * bound);
  return `${ANIMALS[below(ANIMALS.length)]}-${1000 + below(9000)}`;
}

/** Enter does `submit`, if it is given. The first letter typed replaces the suggested name. */
export function nameField(submit) {
  if (account.name) return null;
  const onfocus = ({ target }) => target.value === suggested && target.select();
  const onkeydown = ({ key, repeat }) => key === "Enter" && !repeat && submit?.();
  return h(
    ".naming",
    textField("name", t("name.label"), typed, { onfocus, onkeydown }),
    typed.fault === taken
      ? h("p.note", signInLink(t("name.mine"), { name: typed.text.trim() }))
      : h("p.note", t("name.hint"), " ", signInLink(t("name.have_one"))),
  );
}

/** Do `deed` as a player, signing up first under the typed name if need be. */
export async function asPlayer(api, deed) {
  try {
    if (!account.name) await account.register(api, typed.text.trim());
  } catch (problem) {
    if (![409, 422].includes(problem.status)) throw problem;
    signUp.update({ name: null, key: null });
    const refused = () => (problem.status === 422 ? t("name.invalid") : wordProblem(problem));
    typed.fault = problem.code === "name_taken" ? taken : refused;
    document.getElementById("name").focus();
    return;
  }
  await deed();
}
