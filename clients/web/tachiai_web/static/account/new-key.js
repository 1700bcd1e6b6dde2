// Makes a key for a program, with the scopes and the expiry that its owner chooses.

import { account } from "../core/account.js";
import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button, copyField, menu, textField, tick } from "../ui/controls.js";
import { withPassword } from "./password.js";

const DAY_SECONDS = 86400;
/** In days. Zero is no expiry. */
const LIFETIMES = [1, 30, 365, 0];

/**
 * Gives a view of the panel, which takes the account's keys.
 *
 * @param {Api} api
 * @param {() => Promise<void>} refresh Fetches them again.
 */
export function newKeyPanel(api, refresh) {
  const label = { text: "", fault: null };
  const scopes = new Set(["read", "play"]);
  let days = 365;
  /** @type {(Key & { token: string }) | null} */
  let fresh = null;

  /** @param {string} usualLabel */
  async function make(usualLabel) {
    const asked = {
      label: label.text.trim() || usualLabel,
      scopes: offered().filter((scope) => scopes.has(scope)),
      expires_in: days * DAY_SECONDS || undefined,
    };
    /** @param {string} [password] */
    async function send(password) {
      fresh = await api.once("POST", "/v1/me/tokens", { body: { ...asked, password } });
      label.text = "";
    }
    await (scopes.has("account") ? withPassword(api, t("keys.make"), send) : send());
    await refresh();
    focusOn("#new-key");
  }

  const scopeTick = (/** @type {string} */ scope) =>
    tick(t(`scope.${scope}`), scopes.has(scope), (/** @type {boolean} */ isOn) =>
      isOn ? scopes.add(scope) : scopes.delete(scope),
    );

  return (/** @type {Key[]} */ keys) => {
    const lifetimes = LIFETIMES.map((count) => [
      count,
      count ? t("keys.days", { count }) : t("keys.never"),
    ]);
    return h(
      "section.panel",
      h("h2", t("keys.new")),
      h("p", t("keys.new.about")),
      textField("label", t("keys.for"), label, { maxlength: 100, placeholder: unusedLabel(keys) }),
      h(
        "fieldset",
        h("legend", t("keys.may")),
        h(
          "label.tick",
          h("input", { type: "checkbox", checked: true, disabled: true }),
          h("span", t("scope.read")),
        ),
        offered()
          .filter((scope) => scope !== "read")
          .map(scopeTick),
      ),
      menu(t("keys.expiry"), lifetimes, days, (/** @type {number} */ chosen) => {
        days = chosen;
      }),
      button(t("keys.make"), () => make(unusedLabel(keys))),
      fresh &&
        keys.some(({ id }) => id === fresh?.id) && [
          copyField("new-key", t("keys.key"), fresh.token),
          h("p.note", t("keys.warning")),
        ],
    );
  };
}

/** No key makes a wider one. */
const offered = () => account.access?.token.scopes ?? [];

/**
 * @param {Key[]} keys
 * @returns {string}
 */
function unusedLabel(keys, number = keys.length + 1) {
  const text = t("keys.numbered", { number });
  return keys.some(({ label }) => label === text) ? unusedLabel(keys, number + 1) : text;
}
