// Leaving an account, by signing out or by signing in to another.

import { account, isWhole } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { leaveQueue } from "../lobby/ticket.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { passwordDialog } from "./password.js";

/**
 * Asks whether to leave the account. If it has no password, this warns, and offers one.
 *
 * @param {Api} api
 * @param {{ title: string, about: string, deed: string }} words
 */
export async function mayLeave(api, { title, about, deed }) {
  const { name } = account;
  const access = await account.refreshAccess(api);
  /** @param {(answer?: string) => void} close */
  function content(close) {
    const isSafe = account.access?.has_password;
    return [
      h("p", about),
      isSafe
        ? h("p", { role: "status" }, t("sign_out.safe", { name }))
        : h("p.fault", { role: "status" }, t("sign_out.unsafe", { name })),
      h(
        ".row.end",
        button(t("cancel"), close, { autofocus: true, "data-refuge": true }),
        button(deed, () => close("yes"), { kind: isSafe ? "primary" : "" }),
        !isSafe &&
          isWhole(access.token) &&
          button(t("password.choose"), () => passwordDialog(api), { kind: "primary" }),
      ),
    ];
  }
  return (await showDialog(title, content)) === "yes";
}

/** Takes the account out of the queue, where it would be paired with nobody there to play. */
export async function stopQueueing() {
  const ticket = account.me?.ticket;
  if (ticket && account.access?.token.scopes.includes("play")) await leaveQueue(ticket.id);
}

/**
 * Asks first, and gives whether it signed out.
 * @param {Api} api
 */
export async function signOut(api) {
  const words = { title: t("sign_out.question"), about: t("sign_out.about"), deed: t("sign_out") };
  if (!(await mayLeave(api, words))) return false;
  await stopQueueing();
  await account.signOut(api);
  return true;
}
