// Asks whether a terminal or another device may act for the account: OAuth's device grant.
// The code is only ever typed: in a link, it would let a stranger's device in with one click.

import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { reopen } from "../core/router.js";
import { button, textField } from "../ui/controls.js";
import { allowButton } from "./allow.js";
import { answerer, claimedName, consentScreen, terms } from "./parts.js";

/** @typedef {{ code: string, application: { name: string }, scopes: string[] }} Asking */

/** @param {import("../core/api.js").Api} api */
export async function deviceConsentScreen(api) {
  const who = await answerer(api);
  /** @type {{ text: string, fault: (() => string) | null }} */
  const typed = { text: "", fault: null };
  /** @type {Asking | null} */
  let asking = null;
  /** @type {"allowed" | "denied" | null} */
  let ending = null;

  /** @param {Json} problem */
  function askAgain(problem) {
    if (problem.code === "insufficient_scope") return reopen();
    if (![404, 422, 429].includes(problem.status)) throw problem;
    const count = Math.ceil((problem.retryAfter ?? 1) / 60);
    asking = null;
    typed.fault = () =>
      t(problem.status === 429 ? "consent.device.guesses" : "consent.device.wrong", { count });
    focusOn("#user-code");
  }

  async function lookUp() {
    const code = typed.text.trim();
    if (!code) return focusOn("#user-code");
    const body = { user_code: code };
    asking = { code, ...(await api.once("POST", "/v1/consents/device/preview", { body })) };
  }

  /** @param {boolean} allow */
  async function answer(allow) {
    await api.once("POST", "/v1/consents/device", { body: { user_code: asking?.code, allow } });
    ending = allow ? "allowed" : "denied";
  }

  const allow = allowButton(api.signal, () => answer(true).catch(askAgain));

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    return lookUp().catch(askAgain);
  }

  const entry = () =>
    h(
      "form.stack",
      { onsubmit },
      h("p", t("consent.device.about")),
      textField("user-code", t("consent.device.code"), typed, {
        autocapitalize: "characters",
        maxlength: 20,
      }),
      h("button.button.primary", t("consent.device.continue")),
    );

  /** @param {Asking} asked */
  const question = ({ application, scopes }) => [
    claimedName(application.name),
    terms(scopes),
    h(
      "p.callout",
      scopes.includes("play") && [h("b", t("consent.device.cards")), " "],
      t("consent.device.caution"),
    ),
    h(
      ".row.end",
      button(t("consent.deny"), () => answer(false).catch(askAgain)),
      allow(),
    ),
  ];

  function title() {
    if (ending) return t(`consent.${ending}`);
    return t(asking ? "consent.device.question" : "consent.device.title");
  }

  return consentScreen(title, () =>
    ending
      ? h("p", t(`consent.device.${ending}`))
      : [who.view(), who.mayAllow() && (asking ? question(asking) : entry())],
  );
}
