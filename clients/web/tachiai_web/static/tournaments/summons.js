// Takes a player to each tournament match as it starts, from whichever screen is open.

import { account } from "../core/account.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current, go } from "../core/router.js";

/** Matches that this tab has shown. The player may leave one, and is not pulled back. */
const shown = new Set();

/** @returns {{ id: string, tournament: string | null }[]} */
const liveMatches = () => /** @type {any} */ (account.me)?.matches ?? [];
/** @returns {{ subject?: string, unattended?: boolean } | null} */
const openScreen = () => current.screen;
const firstUnshown = () => liveMatches().find(({ id, tournament }) => tournament && !shown.has(id));

/**
 * Opening a match counts as turning up. So a hidden tab leaves it alone: if nobody is there, the
 * others then wait half a minute, and not for a whole clock.
 *
 * @param {string | undefined} [match] One that `/v1/me` may not list yet.
 */
export function answerSummons(match = firstUnshown()?.id) {
  const screen = openScreen();
  if (!screen || screen.unattended || document.hidden) return;
  const isPlaying = liveMatches().some(({ id }) => id === screen.subject);
  if (isPlaying) shown.add(screen.subject);
  if (isPlaying || !match || shown.has(match)) return;
  shown.add(match);
  go(path`#/matches/${match}`);
}

/** For the title of a hidden tab. */
export function summonsTitle() {
  return document.hidden && firstUnshown() && `● ${t("tournament.summons")}`;
}
