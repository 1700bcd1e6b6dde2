// Asks a visitor with no account for a name, at the moment when one is needed.

import { asPlayer, nameField } from "../account/name-field.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";

/**
 * Returns whether the visitor has an account now.
 * @param {Api} api
 * @param {string} title
 */
export async function hasSignedUp(api, title) {
  if (account.name) return true;
  await showDialog(title, (/** @type {() => void} */ close) => {
    const proceed = () => asPlayer(api, close);
    return [
      h("p", t("review.needs_name")),
      nameField(proceed),
      h(".row.end", button(t("review.proceed"), proceed, { kind: "primary" })),
    ];
  });
  return Boolean(account.name);
}
