// The server's clocks, counted down here only while the server is known to be counting too.

import { isReconnecting } from "../core/api.js";
import { now } from "../core/time.js";
import { isHouseBot } from "../ui/players.js";

/** How long a request for news is held: each answer sets the clocks again. */
const WAIT_SECONDS = 5;
const STOPPED_WAIT_SECONDS = 1;
const LATE_SECONDS = 3;

/** A hidden tab asks for little, so an answer is late only counting from when it was shown. */
let shownAt = document.hidden ? Infinity : 0;
document.addEventListener("visibilitychange", () => {
  shownAt = document.hidden ? Infinity : now();
});

export class Clocks {
  #match;
  #heardAt = now();
  #lostAt = Infinity;

  /** @param {Match} match As it has just come. */
  constructor(match) {
    this.#match = match;
  }

  /** @returns {"running" | "stopped" | "unknown" | "over"} */
  get state() {
    if (this.#match.status !== "live") return "over";
    if (now() >= this.#trustedUntil) return "unknown";
    if (this.#match.clock.stopped) return "stopped";
    return isReconnecting() ? "unknown" : "running";
  }

  get wait() {
    return this.#match.clock.stopped ? STOPPED_WAIT_SECONDS : WAIT_SECONDS;
  }

  /** The server cannot be reached, so they stay where they are. */
  lose() {
    this.#lostAt = Math.min(this.#trustedUntil, now());
  }

  get #trustedUntil() {
    return Math.min(this.#lostAt, Math.max(this.#heardAt, shownAt) + WAIT_SECONDS + LATE_SECONDS);
  }

  /** @param {number} seat */
  secondsLeft(seat) {
    const { clock, status, players, to_move: mover } = this.#match;
    const runs =
      status === "live" && seat === mover && !clock.stopped && !isHouseBot(players[seat]);
    const spent = runs ? Math.min(now(), this.#trustedUntil) - this.#heardAt : 0;
    return Math.max(0, clock.remaining[seat] - spent);
  }
}
