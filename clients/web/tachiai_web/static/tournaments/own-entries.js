// The tournaments that the player is in, as the bar tells of them: the most urgent first.

import { account } from "../core/account.js";
import { Api } from "../core/api.js";
import { run } from "../core/display.js";
import { path, secondsUntil } from "../core/request.js";
import { current } from "../core/router.js";
import { isMe, isUnfinished } from "./wording.js";

const HOUR = 3600;
/** A countdown this short comes before another tournament's invitation or absence. */
const SOON_SECONDS = 120;
const URGENCY = ["ready", "here", "playing", "soon", "absent", "break", "invited", "finished"];

/** They outlast the screen on which they were sent. */
export const barApi = new Api(new AbortController().signal);
/** Those that ended while this tab was open, until dismissed. @type {Map<string, OwnEntry>} */
export const ended = new Map();
/** @type {OwnEntry[]} */
let known = [];

addEventListener("signout", () => {
  known = [];
  ended.clear();
});

addEventListener("account-news", () => {
  const latest = listed();
  const gone = known.filter(({ id, round }) => round > 0 && !latest.some((it) => it.id === id));
  known = latest;
  // The last word is not worth a notice of failure.
  for (const own of gone) run(() => noteEnding(own).catch(() => {}));
});

/** @returns {OwnEntry[]} */
function listed() {
  return account.me?.bot ? [] : (account.me?.tournaments ?? []);
}

/** @param {OwnEntry} own */
async function noteEnding(own) {
  /** @type {Tournament} */
  const tournament = await barApi.get(path`/v1/tournaments/${own.id}`);
  const row = tournament.standings.find(isMe);
  if (isUnfinished(tournament) || !row || row.entry === "left") return;
  ended.set(own.id, { ...own, status: tournament.status, rank: row.rank, next_at: null });
}

export function ownEntries() {
  ended.delete(current.screen?.subject);
  const place = (/** @type {OwnEntry} */ own) => {
    const [state, seconds] = [stateOf(own), secondsTo(own)];
    const isSoon = ["start", "break"].includes(state) && seconds < SOON_SECONDS;
    const index = URGENCY.indexOf(isSoon ? "soon" : state);
    return index < 0 ? URGENCY.length + Number(own.status === "open") : index;
  };
  return [...listed().filter(isNear), ...ended.values()].sort(
    (a, b) => place(a) - place(b) || secondsTo(a) - secondsTo(b),
  );
}

/** @param {OwnEntry} own */
export function stateOf(own) {
  if (!isUnfinished(own)) return own.status;
  if (own.entry !== "joined") return own.entry;
  if (own.match && own.match === current.screen?.subject) return "here";
  if (own.match) return own.show_up_by ? "ready" : "playing";
  if (own.paused) return "paused";
  if (own.sits_out) return "sits_out";
  if (own.status === "open") return own.next_at ? "start" : "open";
  return own.next_at ? "break" : "running";
}

/** Returns the seconds on its countdown, or 0 if it has none. @param {OwnEntry} own */
export function secondsTo({ show_up_by: deadline, next_at: next }) {
  const time = deadline ?? next;
  return time ? Math.ceil(secondsUntil(time)) : 0;
}

/** Next week's evening, or tonight's test of a bot, is no news yet. @param {OwnEntry} own */
function isNear(own) {
  if (own.entry === "invited" || own.status !== "open") return true;
  return secondsTo(own) < (own.system === "gauntlet" ? HOUR : 24 * HOUR);
}
