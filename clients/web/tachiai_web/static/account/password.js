// Sets or changes the password, and asks for it where the server needs it.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { formDialog } from "./form.js";

const SHORTEST = 8;
const LONGEST = 1024;

const hasPassword = () => Boolean(account.access?.has_password);

/**
 * Gives whether a password was saved.
 * @param {Api} api
 */
export function passwordDialog(api) {
  /** @type {Send} */
  async function send({ "new-password": password, "current-password": current, everywhere }) {
    if (current === "") return () => t("problem.password_required");
    const { length } = [...password];
    if (length < SHORTEST) return () => t("password.short", { count: SHORTEST });
    if (length > LONGEST) return () => t("password.long", { count: LONGEST });
    const body = { password, current, sign_out_others: Boolean(everywhere) };
    await api.once("PUT", "/v1/me/password", { body });
  }

  /** @param {import("./form.js").Form} form */
  const fields = (form) => [
    !hasPassword() && h("p", t("password.first")),
    form.ownName(),
    hasPassword() && form.password("current", t("password.current"), true),
    form.password("new", t("password.new"), !hasPassword()),
    h("p.note", t("password.rule", { count: SHORTEST })),
    form.revealer(),
    hasPassword() &&
      h(
        "label.tick",
        h("input", { type: "checkbox", name: "everywhere" }),
        h("span", t("password.everywhere")),
      ),
  ];

  const title = t(hasPassword() ? "password.change" : "password.choose");
  return formDialog(api, { title, deed: t("password.save"), fields, send }).then((isSaved) => {
    if (isSaved && account.access) account.access.has_password = true;
    return isSaved;
  });
}

/**
 * Asks before `send`, with a field for the password if there is one. Gives whether it was sent.
 *
 * @param {Api} api
 * @param {{ title: string, about: string, deed: string }} words
 * @param {(password?: string) => Promise<unknown>} send
 */
export function confirmedByPassword(api, { title, about, deed }, send) {
  return formDialog(api, {
    title,
    deed,
    fields: (form) => [
      h("p", about),
      hasPassword() && [form.ownName(), form.password("current", t("password"), true)],
    ],
    async send({ "current-password": password }) {
      if (password === "") return () => t("problem.password_required");
      await send(password);
    },
  });
}

/**
 * Does `send` at once if the account has no password, and otherwise asks for it.
 *
 * @param {Api} api
 * @param {string} deed
 * @param {(password?: string) => Promise<unknown>} send
 */
export async function withPassword(api, deed, send) {
  const words = { title: deed, about: t("password.needed"), deed };
  await (hasPassword() ? confirmedByPassword(api, words, send) : send());
}
