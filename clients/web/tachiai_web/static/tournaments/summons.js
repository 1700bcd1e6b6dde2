// Takes a player to each tournament match as it starts, unless leaving the screen would do harm.

import { account } from "../core/account.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current, go } from "../core/router.js";

const PROJECTED = "tachiai.projected";

/** Matches that this tab has shown. The player may leave one, and is not pulled back. */
const shown = new Set();
let projected = Boolean(inSession((storage) => storage.getItem(PROJECTED)));

/** A bot's matches are its program's business. @returns {Match[]} */
const liveMatches = () => (account.me?.bot ? [] : (account.me?.matches ?? []));
const firstUnshown = () => liveMatches().find(({ id, tournament }) => tournament && !shown.has(id));

/**
 * Opening a match counts as turning up. So a hidden tab leaves it alone: if nobody is there, the
 * others then wait half a minute, and not for a whole clock. Where this stays, the bar offers.
 */
export function answerSummons() {
  const { screen } = current;
  if (!screen || screen.unattended || document.hidden) return;
  if (liveMatches().some(({ id }) => id === screen.subject)) {
    shown.add(screen.subject);
    if (projected) setProjected(false);
    return;
  }
  const match = firstUnshown();
  if (!match || projected) return;
  shown.add(match.id);
  go(path`#/matches/${match.id}`);
}

/** Whether a room may be watching this tab: from the projector view until its player plays here. */
export function isProjected() {
  return projected;
}

/** @param {boolean} value */
export function setProjected(value) {
  projected = value;
  inSession((storage) => storage.setItem(PROJECTED, value ? "yes" : ""));
}

/** For the title of a hidden tab. */
export function summonsTitle() {
  return document.hidden && firstUnshown() && `● ${t("bar.ready")}`;
}

/** @param {(storage: Storage) => unknown} use */
function inSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    // Where storage is refused, a reload forgets.
    return null;
  }
}
