// The words for a tournament match that was forfeited. The server records it as aborted.

import { t } from "../core/language.js";

/**
 * Returns null for any other match. `left_by` is null if neither player had opened it.
 *
 * @param {Pick<Match, "abort_reason" | "left_by" | "tournament">} ended
 * @param {string[]} names
 * @param {number | null} seat The reader's.
 */
export function walkover({ abort_reason: cause, left_by: absent, tournament }, names, seat = null) {
  if (cause !== "no_show" || (absent === null && !tournament)) return null;
  if (absent === null) return { verdict: t("walkover.both"), reason: t("walkover.both.reason") };
  const outcome = seat === null ? "winner" : seat === absent ? "lost" : "won";
  return {
    verdict: t(`walkover.${outcome}`, { name: names[1 - absent] }),
    reason: t("walkover.reason", { name: names[absent] }),
  };
}
