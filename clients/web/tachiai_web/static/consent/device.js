// Asks whether a device may act for the account.

/** @returns {import("../types.d.ts").Screen} */
export function deviceConsentScreen() {
  return { view: () => null };
}
