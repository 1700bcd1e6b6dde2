// The forms that sign in, by name and password or with a pasted key.

import { account } from "../core/account.js";
import { Api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { current, reopen } from "../core/router.js";
import { showDialog } from "../ui/dialog.js";
import { wordProblem } from "../ui/refusals.js";
import { Form } from "./form.js";
import { adoptKey, startSession } from "./session.js";

/**
 * Opens the sign-in over the screen that is showing, and on success opens that screen again.
 * @param {unknown} [name] What the name field holds at first, if it is text.
 */
export async function signInDialog(name) {
  const lacksAccount = !account.access?.token.scopes.includes("account");
  const own = (lacksAccount && account.name) || "";
  // Closing the dialog does not abort a sign-in that was sent, whose key would then be lost.
  const api = new Api(new AbortController().signal);
  await showDialog(t("sign_in"), signInForms(api, typeof name === "string" ? name : own));
}

/**
 * A link that opens the dialog. In a new tab it leads to the same forms.
 *
 * @param {Drawn} label
 * @param {{ name?: string, kind?: string }} options
 */
export function signInLink(label, { name, kind = "" } = {}) {
  /** @param {MouseEvent} click */
  function onclick(click) {
    if (current.section === "account" || click.ctrlKey || click.metaKey) return;
    click.preventDefault();
    return signInDialog(name);
  }
  return h(`a${kind}`, { href: "#/account", onclick }, label);
}

/**
 * Gives a view of both forms. Signing in opens the screen again.
 * @param {Api} api
 */
export function signInForms(api, name = "") {
  const byPassword = new Form(async ({ username, "current-password": password }) => {
    if (!username.trim() || !password) return () => t("sign_in.incomplete");
    const signingIn = startSession(api, username.trim(), { password });
    return outcome(signingIn, () => t("sign_in.wrong"), reopen);
  });
  const byKey = new Form(async ({ key }) => {
    const token = key.replace(/\s/g, "");
    const wrong = () => t("sign_in.key.wrong");
    // What is not even ASCII cannot travel in a header.
    return /^[!-~]+$/.test(token) ? outcome(adoptKey(api, token), wrong, reopen) : wrong;
  });
  const named = { initial: name, autocomplete: "username", required: true, autofocus: !name };

  return () => [
    byPassword.view(
      [
        byPassword.field("username", t("sign_in.name"), named),
        byPassword.password("current", t("password"), Boolean(name)),
      ],
      t("sign_in"),
    ),
    h(
      "details.other-ways",
      h("summary", t("sign_in.other")),
      h(
        ".stack",
        h("p", t("sign_in.other.about")),
        byKey.view(byKey.field("key", t("keys.key")), t("sign_in.key")),
      ),
    ),
  ];
}

/**
 * Calls `done` once signed in, or gives the function that words a refusal.
 *
 * @param {Promise<boolean>} signingIn
 * @param {() => string} wrong
 * @param {() => void} done
 */
export async function outcome(signingIn, wrong, done) {
  try {
    if (await signingIn) done();
  } catch (problem) {
    if (!(problem instanceof Problem) || ![401, 422].includes(problem.status)) throw problem;
    return problem.banned ? () => wordProblem(problem) : wrong;
  }
}
