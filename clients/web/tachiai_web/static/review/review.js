// A match's review, as the page asks the server for it and reads it.

import { path } from "../core/request.js";

/** @param {{ verdict: string }} decision */
export function isFault({ verdict }) {
  return ["inaccuracy", "mistake", "blunder"].includes(verdict);
}

export class Review {
  /** @type {ReviewReport | null} */
  report = null;
  /** @type {"unasked" | "working" | "failed" | "done"} */
  status = "unasked";
  progress = { done: 0, total: 1 };
  #api;
  #id;

  /**
   * @param {Api} api
   * @param {string} id The match's.
   */
  constructor(api, id) {
    this.#api = api;
    this.#id = id;
  }

  /** Takes the review if somebody has asked for it before. It starts none, and may fail unseen. */
  async find() {
    const body = { match: this.#id, start: false };
    const found = await this.#api.once("POST", "/v1/reviews", { body }).catch(() => null);
    if (found) await this.#await(found);
  }

  /** Takes an account, unless the review exists. */
  ask() {
    return this.#await(this.#api.post("/v1/reviews", { match: this.#id }));
  }

  /**
   * Weighs another choice at a decision, on the same deals as the one that was made.
   * @param {Judged} decision
   * @param {Json[]} actions
   * @returns {Promise<Judged | undefined>} Nothing if the server could not.
   */
  async judge({ index }, actions) {
    const body = { match: this.#id, tried: { index, actions } };
    const review = await this.#api.post("/v1/reviews", body);
    return (await this.#finished(review)).report?.decisions[0];
  }

  /** @param {number} seat */
  decisionsOf(seat) {
    return this.report?.decisions.filter((decision) => decision.seat === seat) ?? [];
  }

  /** @param {number} seat */
  faultsOf(seat) {
    return this.decisionsOf(seat).filter(isFault);
  }

  /**
   * @param {number} seat
   * @returns {Judged | undefined}
   */
  costliestOf(seat) {
    return this.faultsOf(seat).sort((one, other) => other.loss - one.loss)[0];
  }

  /** Returns the decision to which the action after that step belongs. @param {number} step */
  decisionAt(step) {
    return this.report?.decisions.find(
      ({ index, played }) => index <= step && step < index + played.length,
    );
  }

  /** Returns the changes of a seat's chance that were not its own doing. @param {number} seat */
  swingsOf(seat) {
    return this.report?.seats[seat].moments.filter(({ kind }) => kind !== "fault") ?? [];
  }

  /**
   * Returns the step from which events are news. At a decision, that is its seat's last one.
   * @param {number} step
   */
  since(step) {
    const decision = this.decisionAt(step);
    if (decision?.index !== step) return step - 1;
    return this.decisionsOf(decision.seat).findLast(({ index }) => index < step)?.index ?? -1;
  }

  /** @param {Json} asked The server's first answer, or the promise of it. */
  async #await(asked) {
    this.status = "working";
    try {
      const { report } = await this.#finished(await asked, ({ progress }) => {
        this.progress = progress;
      });
      this.report = report;
    } finally {
      this.status = this.report ? "done" : "failed";
    }
  }

  /**
   * @param {Json} review
   * @param {(review: Json) => void} [heard]
   */
  async #finished(review, heard) {
    if (review.finished_at) return review;
    for await (const latest of this.#api.follow(path`/v1/reviews/${review.id}`)) {
      if (latest.finished_at) return latest;
      heard?.(latest);
    }
  }
}
