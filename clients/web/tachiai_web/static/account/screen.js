// Carries an account from one device to another, by a key that is pasted and never part of a link.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { moment, t } from "../core/language.js";
import { path } from "../core/request.js";
import { current, go } from "../core/router.js";
import { button, copyField, textField } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { leaveQueue } from "../lobby/ticket.js";

const TOKENS = "/v1/me/tokens";

export async function accountScreen(api) {
  const fetchKeys = async () => (await api.get(TOKENS, { limit: 200 })).items;
  let keys = account.name ? await fetchKeys() : [];
  let fresh = null;
  const pasted = { text: "", fault: null };
  const label = { text: "", fault: null };

  function unusedLabel(number = keys.length + 1) {
    const text = t("account.key.label", { number });
    return keys.some((key) => key.label === text) ? unusedLabel(number + 1) : text;
  }

  const labelOf = (key) => key.label ?? t("account.key.first");

  async function makeKey() {
    const body = { label: label.text.trim() || unusedLabel() };
    fresh = await api.once("POST", TOKENS, { body });
    keys = await fetchKeys();
  }

  async function revoke(key) {
    const { id } = key;
    const question = t("account.revoke.question", { label: labelOf(key) });
    if (!(await confirmed(question, t("account.revoke.about"), t("account.revoke")))) return;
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
      go(current.cameFrom ?? "#/", { replace: true });
    } catch (problem) {
      if (problem.code !== "unauthorized") throw problem;
      refuse();
    }
  }

  async function signOut() {
    keys = await fetchKeys();
    const own = keys.find((key) => key.current);
    const about = keys.length > 1 ? "account.sign_out.about" : "account.sign_out.last";
    const consequence = t(about, { label: labelOf(own) });
    if (!(await confirmed(t("account.sign_out.question"), consequence, t("account.sign_out")))) return;
    if (account.me?.ticket) await leaveQueue(account.me.ticket.id);
    await account.signOut(api, own.id);
    go("#/");
  }

  async function remove() {
    const consequence = t("account.delete.about");
    if (!(await confirmed(t("account.delete.question"), consequence, t("account.delete")))) return;
    await account.remove(api);
    go("#/");
  }

  const keyEntry = (key) =>
    h(
      "li.entry",
      { key: key.id },
      h("span.main", h("bdi", labelOf(key)), h("span.note", moment(key.created_at))),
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
          : [
              textField("label", t("account.key.for"), label, {
                maxlength: 100,
                placeholder: unusedLabel(),
              }),
              button(t("account.key.make"), makeKey, { kind: "primary" }),
            ],
      ),
      h(
        "section.panel",
        h("h2", t("account.keys")),
        h("ul.entries.keys", keys.map(keyEntry)),
        h(
          ".row",
          button(t("account.sign_out"), signOut),
          button(t("account.delete"), remove),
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
