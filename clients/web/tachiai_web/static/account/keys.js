// Lists what holds a key to the account: devices, programs and applications.

import { SCOPES } from "../core/account.js";
import { h } from "../core/dom.js";
import { day, listOf, moment, t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";

/** @typedef {(keys: Key[]) => Promise<void>} Revoke */

/**
 * @param {Key[]} keys
 * @param {Revoke} revoke
 */
export function keysPanel(keys, revoke) {
  const entry = (/** @type {Key} */ key) => {
    const label = key.label ?? t("keys.first");
    const expiry = key.expires_at ? t("keys.until", { day: day(key.expires_at) }) : t("keys.lasts");
    return h(
      "li.entry",
      { key: key.id },
      h("bdi.main", label),
      key.current
        ? h("span.tag", t("keys.this_device"))
        : revokeButton(label, t("keys.revoke.about"), () => revoke([key])),
      h("p.note", [t("keys.made", { day: day(key.created_at) }), lastUse([key]), expiry].join(" ")),
      allowed([key]),
    );
  };
  const own = keys.filter(({ application }) => !application);
  return h("section.panel", h("h2", t("keys.title")), h("ul.entries.keys", own.map(entry)));
}

/**
 * An application is known by its origin. One that came by a typed code has none, but only a name.
 *
 * @param {Key[]} keys
 * @param {Revoke} revoke
 */
export function applicationsPanel(keys, revoke) {
  /** @type {Map<string, Key[]>} */
  const groups = new Map();
  for (const key of keys) {
    if (!key.application) continue;
    const id = key.application.origin ?? ` ${key.application.name}`;
    groups.set(id, [...(groups.get(id) ?? []), key]);
  }
  const entry = (/** @type {[string, Key[]]} */ [id, held]) => {
    const known = held[0].application?.origin ?? t("apps.device");
    const names = new Set(held.map(({ application }) => application?.name));
    const claims = [...names].map((name) => t("apps.quoted", { name: `\u2068${name}\u2069` }));
    return h(
      "li.entry",
      { key: id },
      h("bdi.main", known),
      revokeButton(known, t("apps.revoke.about"), () => revoke(held)),
      h("p.note", t("apps.claims", { names: listOf(claims) }), " ", lastUse(held)),
      allowed(held),
    );
  };
  return h(
    "section.panel",
    h("h2", t("apps.title")),
    groups.size ? h("ul.entries.applications", [...groups].map(entry)) : h("p", t("apps.none")),
  );
}

/**
 * @param {string} label
 * @param {string} consequence
 * @param {() => Promise<void>} revoke
 */
function revokeButton(label, consequence, revoke) {
  async function press() {
    const question = t("keys.revoke.question", { label });
    if (await confirmed(question, consequence, t("keys.revoke"))) await revoke();
  }
  return button(t("keys.revoke"), press, { "aria-label": `${t("keys.revoke")}: ${label}` });
}

/** @param {Key[]} keys */
function lastUse(keys) {
  const times = keys.flatMap(({ last_used_at: time }) => (time ? Date.parse(time) : []));
  return times.length ? t("keys.used", { moment: moment(Math.max(...times)) }) : t("keys.unused");
}

/** @param {Key[]} keys */
function allowed(keys) {
  const held = SCOPES.filter((scope) => keys.some(({ scopes }) => scopes.includes(scope)));
  const lines = held.length < SCOPES.length ? held.map((it) => t(`scope.${it}`)) : [t("keys.all")];
  return h(
    "ul.allowed",
    lines.map((line) => h("li", line)),
  );
}
