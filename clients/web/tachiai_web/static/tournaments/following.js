// Keeps up with one tournament.

import { account } from "../core/account.js";
import { redraw, run } from "../core/display.js";
import { path } from "../core/request.js";
import { everyWhileShown, pause } from "../core/time.js";
import { isMe, isUnfinished } from "./wording.js";

/** A large tournament's answer is large and changes often, so its followers ask less often. */
const SECONDS_PER_ENTRANT = 0.005;

/**
 * Calls `hear` with each version until it is over, and keeps its countdowns running.
 *
 * @param {Api} api
 * @param {string} id
 * @param {(tournament: Tournament) => void} hear
 */
export function followTournament(api, id, hear) {
  everyWhileShown(1, api.signal, redraw);
  run(async () => {
    let before = null;
    for await (const tournament of api.follow(path`/v1/tournaments/${id}`)) {
      hear(tournament);
      const part = ownPart(tournament);
      if (before !== null && part !== before) run(() => account.refresh());
      before = part;
      if (!isUnfinished(tournament)) break;
      redraw();
      await pause(tournament.standings.length * SECONDS_PER_ENTRANT, api.signal);
    }
  });
}

/** What the bar shows of it, which must not lag behind the screen. @param {Tournament} tournament */
function ownPart({ name, status, paused, round, rounds, starts_at, delay, ...lists }) {
  const own = lists.standings.find(isMe);
  if (!own) return lists.invited.some(isMe) ? "invited" : "";
  const live = lists.pairings.flatMap((it) => (it.players.some(isMe) ? it.live : []));
  const shared = [name, status, paused, round, rounds, starts_at, delay];
  return JSON.stringify([shared, own.entry, own.rank, own.sits_out, live]);
}
