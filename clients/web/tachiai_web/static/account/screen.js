// The account page, which is the sign-in for a visitor who has no key.

import { account, isWhole } from "../core/account.js";
import { focusOn } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";
import { applicationsPanel, keysPanel } from "./keys.js";
import { linkPanel } from "./link-panel.js";
import { newKeyPanel } from "./new-key.js";
import { confirmedByPassword, passwordDialog } from "./password.js";
import { signInDialog, signInForms } from "./sign-in.js";
import { signOut } from "./sign-out.js";

/** @param {Api} api */
export async function accountScreen(api) {
  const view = account.name ? await signedIn(api) : signedOut(api);
  return { title: () => t("account.title"), view };
}

/** @param {Api} api */
function signedOut(api) {
  const forms = signInForms(api);
  return () =>
    h(
      "section.panel.alone.sign-in",
      h("h1", t("sign_in")),
      forms(),
      h("p.note", t("sign_in.new"), " ", h("a", { href: "#/" }, t("to_lobby"))),
    );
}

/** @param {Api} api */
async function signedIn(api) {
  const { name } = account;
  /** @type {Key[] | null} Null if this browser's key may not manage the account. */
  let keys = null;
  let isSaved = false;
  let link = linkPanel(api);
  const newKey = newKeyPanel(api, refresh);

  async function refresh() {
    const { token } = await account.refreshAccess(api);
    const manages = token.scopes.includes("account");
    keys = manages ? (await api.get("/v1/me/tokens", { limit: 200 })).items : null;
  }

  /** @param {Key[]} revoked */
  async function revoke(revoked) {
    for (const { id } of revoked) {
      await api.delete(path`/v1/me/tokens/${id}`).catch((problem) => {
        if (problem.code !== "not_found") throw problem;
      });
    }
    await refresh();
    focusOn("main");
  }

  async function setPassword() {
    isSaved = await passwordDialog(api);
    if (!isSaved) return;
    link = linkPanel(api); // A new password ends any link that is showing.
    await refresh();
  }

  async function remove() {
    const words = {
      title: t("account.delete.question"),
      about: t("account.delete.about"),
      deed: t("account.delete"),
    };
    await confirmedByPassword(api, words, (password) => account.remove(api, password));
    if (!account.name) go("#/");
  }

  /** @param {boolean} has */
  const passwordPanel = (has) =>
    h(
      "section.panel",
      h("h2", t("password")),
      h("p", t(has ? "password.has" : "password.none")),
      button(t(has ? "password.change" : "password.choose"), setPassword, {
        kind: has ? "" : "primary",
      }),
      isSaved && h("p.callout", { role: "status" }, t("password.saved")),
    );

  /** @param {boolean} hasPassword */
  const limitedPanel = (hasPassword) =>
    h(
      "section.panel",
      h("h2", t("account.limited")),
      h("p", t(hasPassword ? "account.limited.password" : "account.limited.key")),
      button(t("sign_in"), () => signInDialog(name), { kind: "primary" }),
    );

  const deletePanel = () =>
    h(
      "section.panel",
      h("h2", t("account.delete")),
      h("p", t("account.delete.about")),
      button(t("account.delete"), remove),
    );

  /** @param {Access} access */
  function panels({ token, has_password: has }) {
    if (!keys) return h(".columns", limitedPanel(has));
    const isFull = isWhole(token);
    return h(
      ".columns",
      h(
        ".stack",
        has || isFull ? passwordPanel(has) : limitedPanel(has),
        isFull && link(),
        keysPanel(keys, revoke),
      ),
      h(".stack", applicationsPanel(keys, revoke), newKey(keys), deletePanel()),
    );
  }

  await refresh();
  return () => [
    h(
      ".intro",
      h("h1", h("bdi", name)),
      h(
        "p.row",
        h("a", { href: path`#/players/${name}` }, t("player.mine")),
        h("a", { href: "#/bots" }, t("bots.title")),
      ),
    ),
    h(
      ".row",
      button(t("sign_out"), async () => (await signOut(api)) && go("#/")),
      button(t("account.switch"), () => signInDialog("")),
    ),
    account.access && panels(account.access),
  ];
}
