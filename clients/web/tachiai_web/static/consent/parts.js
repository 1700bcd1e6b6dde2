// What the two consent screens share: the account that answers, and the terms that it is asked.

import { asPlayer, nameField } from "../account/name-field.js";
import { signInDialog } from "../account/sign-in.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { inbox } from "../frame/inbox.js";
import { button } from "../ui/controls.js";

/** @typedef {import("../core/api.js").Api} Api */

/**
 * A screen that only its reader leaves. A tournament match is announced and not opened, and the
 * inbox comes last, where its news cannot move the buttons.
 * @param {() => string} title
 * @param {() => Drawn} content
 */
export function consentScreen(title, content) {
  return {
    title,
    unattended: true,
    placesInbox: true,
    view: () => [
      h(
        "section.panel.consent",
        h("h1", { tabindex: -1, "data-refuge": true }, title()),
        content(),
      ),
      inbox(),
    ],
  };
}

/**
 * Returns whether this browser's account may consent, and a view that names it or asks for one.
 * @param {Api} api
 */
export async function answerer(api) {
  if (account.name) await account.refreshAccess(api);
  const isLimited = () => account.access?.token.scopes.includes("account") === false;
  const signUp = () => asPlayer(api, () => {});

  const signedOut = () => [
    h("p", t("consent.signed_out")),
    nameField(signUp),
    button(t("consent.sign_up"), signUp, { kind: "primary" }),
  ];

  const signedIn = () => [
    h(
      ".row.spread",
      h("p", h("span.label", t("consent.account")), h("bdi.identity", account.name)),
      !isLimited() && button(t("consent.switch"), signInDialog),
    ),
    isLimited() && [
      h("p.callout", t("consent.limited")),
      button(t("consent.sign_in"), signInDialog, { kind: "primary" }),
    ],
  ];

  return {
    mayAllow: () => Boolean(account.name) && !isLimited(),
    view: () => h(".stack.answerer", account.name ? signedIn() : signedOut()),
  };
}

/**
 * The name is the asker's own text. In a block of its own, it cannot reorder the page's words.
 * @param {string} name
 */
export function claimedName(name) {
  return h("p", h("span.label", t("consent.name")), h("bdi.claimed", name));
}

/** @param {string[]} scopes */
export function terms(scopes) {
  const line = (/** @type {string} */ scope) => h("li", tOr(scope, `scope.${scope}`));
  return [
    h("div", h("p.label", t("consent.scopes")), h("ul.asked", scopes.map(line))),
    h("p.note", t("consent.bounds", { host: location.host })),
  ];
}
