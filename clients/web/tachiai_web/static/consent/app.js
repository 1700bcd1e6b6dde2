// Asks whether an application may act for the account.

/** @returns {import("../types.d.ts").Screen} */
export function appConsentScreen() {
  return { view: () => null };
}
