// The address of a place in a finished match: #/reviews/ID/STEP/SEAT, and then perhaps a mode.

import { path } from "../core/request.js";

/** Safari refuses a page that rewrites its address more than 100 times in 30 s. */
const SPACING_MS = 350;

/**
 * In the mode "moment" a change of fortune is told, and in "learn" the answer is hidden.
 * @typedef {{ step: number, seat: number, mode?: string | null }} Place
 */

/**
 * Opening one of the section "reviews" asks for the review, and one of "replays" does not.
 * @param {string} id A match's.
 * @param {Place} place
 */
export function placeAddress(id, { step, seat, mode }, section = "reviews") {
  return path`#/${section}/${id}/${step}/${seat}` + (mode ? `/${mode}` : "");
}

/**
 * Returns the whole number in that part of an address, if it is below `bound`, and else null.
 * @param {string | undefined} part
 * @param {number} bound
 */
export function numberIn(part = "", bound = Infinity) {
  return /^\d+$/.test(part) && Number(part) < bound ? Number(part) : null;
}

/**
 * Gives a function that rewrites the address, and adds nothing to the history.
 * @param {AbortSignal} signal
 */
export function addressKeeper(signal) {
  let written = location.hash;
  let wanted = written;
  let isResting = false;

  function write() {
    // If the address is another, the visitor is leaving and the router has not heard yet.
    isResting = wanted !== written && location.hash === written && !signal.aborted;
    if (!isResting) return;
    history.replaceState(null, "", wanted);
    written = wanted;
    setTimeout(write, SPACING_MS);
  }

  return (/** @type {string} */ address) => {
    wanted = address;
    if (!isResting) write();
  };
}
