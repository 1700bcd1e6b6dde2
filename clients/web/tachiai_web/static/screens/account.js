// Carries an account from one device to another, by a key that is pasted and never part of a link.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { day, t } from "../core/language.js";
import { path } from "../core/request.js";
import { current, go } from "../core/router.js";
import { button, copyField, textField } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";

const TOKENS = "/v1/me/tokens";

export async function accountScreen(api) {
  const fetchKeys = async () => (await api.get(TOKENS, { limit: 200 })).items;
  let keys = account.name ? await fetchKeys() : [];
  let fresh = null;
  const pasted = { text: "", fault: null };

  async function makeKey() {
    fresh = await api.once("POST", TOKENS, { body: { label: t("account.key.label") } });
    keys = await fetchKeys();
  }

  async function revoke({ id }) {
    if (
      !(await confirmed(
        t("account.revoke.question"),
        t("account.revoke.about"),
        t("account.revoke"),
      ))
    )
      return;
    await api.once("DELETE", path`/v1/me/tokens/${id}`);
    if (fresh?.id === id) fresh = null;
    keys = await fetchKeys();
  }

  async function signIn(event) {
    event.preventDefault();
    const key = pasted.text.replace(/\s/g, "");
    const refuse = () => (pasted.fault = () => t("account.sign_in.wrong"));
    // What is not even ASCII cannot travel in a header.
    if (!/^[!-~]+$/.test(key)) return refuse();
    try {
      await account.signIn(api, key);
      // Back to where the key was wanted, such as an invitation.
      if (current.visits > 1) history.back();
      else go("#/");
    } catch (problem) {
      if (problem.code !== "unauthorized") throw problem;
      refuse();
    }
  }

  async function leave(how, deed) {
    const words = [t(`account.${how}.question`), t(`account.${how}.about`), t(`account.${how}`)];
    if (!(await confirmed(...words))) return;
    await deed();
    go("#/");
  }

  const keyEntry = (key) =>
    h(
      "li.entry",
      { key: key.id },
      h(
        "span.main",
        h("bdi", key.label ?? t("account.key.first")),
        h("span.note", day(key.created_at)),
      ),
      key.current
        ? h("span.tag", t("account.this_device"))
        : button(t("account.revoke"), () => revoke(key)),
    );

  const signedIn = () => [
    h(
      ".intro",
      h("h1", h("bdi", account.name)),
      h("p", h("a", { href: path`#/players/${account.name}` }, t("player.mine"))),
    ),
    h(
      ".columns",
      h(
        "section.panel",
        h("h2", t("account.carry")),
        h("p", t("account.carry.about")),
        fresh
          ? [
              copyField("new-key", t("account.key"), fresh.token),
              h("p.note", t("account.key.warning")),
            ]
          : button(t("account.key.make"), makeKey, { kind: "primary" }),
      ),
      h(
        "section.panel",
        h("h2", t("account.keys")),
        h("ul.entries.keys", keys.map(keyEntry)),
        h(
          ".row",
          button(t("account.sign_out"), () => leave("sign_out", () => account.forget())),
          button(t("account.delete"), () => leave("delete", () => account.remove(api))),
        ),
      ),
    ),
  ];

  const signedOut = () =>
    h(
      "form.panel.alone",
      { onsubmit: signIn },
      h("h1", t("account.sign_in.title")),
      h("p", t("account.sign_in.about")),
      textField("key", t("account.key"), pasted),
      h("button.button.primary", t("account.sign_in")),
      h("p.note", t("account.sign_in.new"), " ", h("a", { href: "#/" }, t("to_lobby"))),
    );

  return { title: () => t("account.title"), view: () => (account.name ? signedIn() : signedOut()) };
}
