// Where a sign-in link leads: `#/sign-in/NAME/CODE`.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { go } from "../core/router.js";
import { Form } from "./form.js";
import { startSession } from "./session.js";
import { outcome } from "./sign-in.js";

/**
 * The address no longer has it when the screen opens again, as it does if an old key is refused.
 * @type {{ name: string, code: string } | null}
 */
let link = null;

/**
 * @param {Api} api
 * @param {string} [name]
 * @param {string} [code]
 */
export function signInLinkScreen(api, name, code) {
  if (name && code) link = { name, code };
  history.replaceState(null, "", "#/sign-in");
  const title = () => t("sign_in");
  const panel = (/** @type {Drawn[]} */ ...content) => h("section.panel.alone.by-link", content);

  if (!link) {
    const way = () => h("a.button", { href: "#/account" }, t("account.title"));
    return { title, view: () => panel(h("h1", title()), h("p", t("link.missing")), way()) };
  }
  const opened = link;

  function leave() {
    link = null;
    go("#/", { replace: true });
  }
  const form = new Form(() => {
    const signingIn = startSession(api, opened.name, { code: opened.code });
    return outcome(signingIn, () => t("link.wrong"), leave);
  });

  const view = () =>
    panel(
      h("h1", t("link.question", { name: opened.name })),
      form.view(h("p", t("link.caution")), t("sign_in"), leave),
    );
  return { title, view };
}
