// The visitor's own hosted bots. Other screens use this, so it loads with the page.

import { account } from "../core/account.js";

/**
 * Returns null, and makes no request that would fail, if this browser's key may not list them.
 * @param {Api} api
 * @returns {Promise<Programs | null>}
 */
export async function ownPrograms(api) {
  if (!account.name) return null;
  const { token } = account.access ?? (await account.refreshAccess(api));
  return token.scopes.includes("programs") ? api.get("/v1/programs") : null;
}

/**
 * Returns the version that plays for each of the visitor's bots.
 * @param {Api} api
 */
export async function playingPrograms(api) {
  const own = await ownPrograms(api);
  return own?.hosting ? own.items.filter(({ playing }) => playing) : [];
}
