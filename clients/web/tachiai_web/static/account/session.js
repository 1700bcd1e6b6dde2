// Gets this browser a key to an account that exists, asking first if that replaces another.

import { account, isWhole } from "../core/account.js";
import { t } from "../core/language.js";
import { deviceLabel } from "./device-label.js";
import { mayLeave, signOut, stopQueueing } from "./sign-out.js";

/**
 * Gives whether it signed in. A wrong name, password or code throws a 401.
 *
 * @param {Api} api
 * @param {string} name
 * @param {{ password: string } | { code: string }} proof
 */
export async function startSession(api, name, proof) {
  if (!(await mayBecome(api, name))) return false;
  const body = { name, ...proof, label: deviceLabel() };
  const { player, token } = await api.once("POST", "/v1/sessions", { body, token: null });
  await become(player.name, token);
  return true;
}

/**
 * The same with a key that was made elsewhere.
 *
 * @param {Api} api
 * @param {string} token
 */
export async function adoptKey(api, token) {
  const { name } = await api.once("GET", "/v1/me", { token });
  const { token: key } = await api.once("GET", "/v1/me/access", { token });
  // A limited key gets no cookie, so one that is here already would outlast it, and sign in again.
  const held = account.name && !isWhole(key) && (await account.refreshAccess(api)).token;
  const mustSignOut = held?.session && held.id !== key.id;
  if (!(await (mustSignOut ? signOut(api) : mayBecome(api, name)))) return false;
  await become(name, token);
  return true;
}

/**
 * @param {Api} api
 * @param {string} name
 */
async function mayBecome(api, name) {
  const held = account.name;
  if (!held || held.localeCompare(name, "en", { sensitivity: "accent" }) === 0) return true;
  const words = {
    title: t("sign_in.replace.question"),
    about: t("sign_in.replace.about", { held, name }),
    deed: t("sign_in.replace"),
  };
  return mayLeave(api, words).catch((problem) => {
    // A key that no longer works is nothing to lose.
    if (problem.code !== "unauthorized") throw problem;
    return true;
  });
}

/**
 * @param {string} name
 * @param {string} token
 */
async function become(name, token) {
  // The new key must be kept even if this fails. The ticket then lapses by itself.
  if (name !== account.name) await stopQueueing().catch(() => {});
  account.use(name, token);
}
