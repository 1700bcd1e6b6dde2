// Asks for a password once an account has something to lose.

import { ownPrograms } from "../bots/own.js";
import { account, isWhole } from "../core/account.js";
import { Api } from "../core/api.js";
import { focusOn, run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { current } from "../core/router.js";
import { preferences } from "../core/saved.js";
import { button } from "../ui/controls.js";
import { passwordDialog } from "./password.js";

/** Less than the week after which Safari erases a site's storage. */
const LATER_MS = 3 * 86400 * 1000;
/** These screens ask something of their own, or are about to give way to a match. */
const BUSY_SECTIONS = ["account", "authorize", "device", "queue", "sign-in"];

/** @type {string | null} The account that is known to have an upload or a tournament. */
let owner = null;
/** The visit during which the reminder was heeded. */
let heededOn = -1;

/** Call it when the player has made an upload or a tournament. */
export function noteSomethingToLose() {
  owner = account.name;
}

export function startReminder() {
  addEventListener("signout", () => preferences.update({ remindAfter: 0 }));
  addEventListener("account-access", (event) => {
    // The reminder is not worth a notice of failure, and the next load looks again.
    run(() => lookForBelongings(/** @type {CustomEvent} */ (event).detail).catch(() => {}));
  });
}

/** @param {Api} api */
async function lookForBelongings(api) {
  if (!isDue() || isRated() || owner === account.name) return;
  const uploads = await api.get("/v1/uploads", { limit: 1 });
  if (uploads.items.length || (await ownPrograms(api))?.items.length) return noteSomethingToLose();
  /** @type {{ items: TournamentSummary[] }} */
  const { items } = await api.get("/v1/tournaments", { player: account.name, limit: 50 });
  if (items.some(({ organiser }) => organiser.name === account.name)) noteSomethingToLose();
}

function isDue() {
  const { access } = account;
  const isPutOff = Date.now() < preferences.value.remindAfter;
  return access && !access.has_password && isWhole(access.token) && !isPutOff;
}

function isRated() {
  return Object.values(account.me?.ratings ?? {}).some(({ games }) => games > 0);
}

export function reminder() {
  const { screen, section, visits } = current;
  if (heededOn === visits) return h("p.callout", { role: "status" }, t("password.saved"));
  if (!screen || screen.unattended || BUSY_SECTIONS.includes(section)) return null;
  if (!isDue() || !(isRated() || owner === account.name)) return null;

  async function choose() {
    if (!(await passwordDialog(new Api(new AbortController().signal)))) return;
    heededOn = visits;
    focusOn("main");
  }
  function later() {
    preferences.update({ remindAfter: Date.now() + LATER_MS });
    focusOn("main");
  }
  return h(
    "section.reminder",
    { "aria-label": t("password") },
    h("p", t("password.reminder")),
    h(
      ".row",
      button(t("password.choose"), choose, { kind: "primary" }),
      button(t("password.later"), later),
    ),
  );
}
