// The positions of a record, with every hand face up.

import { path } from "../core/request.js";

/**
 * The match after `step` actions.
 * @typedef {object} Position
 * @property {number} step
 * @property {number} since The step from which its events count as new. The deal is step -1.
 * @property {number} known How many of `events` are older than that.
 * @property {Json[]} events
 * @property {Json[]} views Each seat's own.
 * @property {Json} view One with every hand.
 * @property {number | null} mover
 * @property {Json[]} legal
 * @property {Json} result
 * @property {boolean} verified
 */

export class Positions {
  /** @type {Position | null} */
  shown = null;
  /** The step that was asked for last. */
  wanted = 0;
  /** @type {Promise<void> | null} */
  #fetching = null;
  #api;
  #game;
  #record;
  #rules;
  #since;

  /**
   * @param {Api} api
   * @param {Game} game
   * @param {Json} record
   * @param {(step: number) => number} since Gives a position's `since`.
   */
  constructor(api, game, record, since) {
    this.#api = api;
    this.#game = game;
    this.#record = record;
    this.#rules = path`/v1/games/${record.game}`;
    this.#since = since;
  }

  /**
   * However fast steps are asked for, one is fetched at a time: the latest.
   * @param {number} step
   */
  seek(step) {
    this.wanted = Math.max(0, Math.min(this.#record.actions.length, step));
    this.#fetching ??= this.#catchUp().finally(() => {
      this.#fetching = null;
    });
    return this.#fetching;
  }

  /**
   * @param {number} step
   * @returns {Promise<Position>}
   */
  async at(step) {
    const since = this.#since(step);
    const before = await this.#replay(Math.max(0, since));
    const actions = this.#record.actions.slice(Math.max(0, since), step);
    const after = actions.length
      ? await this.#api.post(`${this.#rules}/apply`, { state: before.state, actions })
      : before;
    const { state, to_move: mover, legal_actions: legal, result } = after;
    const views = await Promise.all(
      Array.from({ length: this.#game.seats }, (_, seat) => this.#view(state, seat)),
    );
    /** @type {Json[]} */
    const events = actions.length ? [...before.events, ...after.events] : before.events;
    return {
      step,
      since,
      known: since < 0 ? 0 : before.events.length,
      events: events.map((event, place) => ({ ...event, seq: place + 1 })),
      views,
      view: this.#game.faceUp(views),
      mover,
      legal,
      result,
      verified: before.verified,
    };
  }

  /** Returns the view in which a decision was made. @param {Judged} decision */
  async viewFor({ index, seat }) {
    return this.#view((await this.#replay(index)).state, seat);
  }

  async #catchUp() {
    while (this.shown?.step !== this.wanted || this.shown.since !== this.#since(this.wanted)) {
      this.shown = await this.at(this.wanted);
    }
  }

  /** @param {number} until */
  #replay(until) {
    return this.#api.post(`${this.#rules}/replay`, this.#record, { until });
  }

  /**
   * @param {Json} state
   * @param {number} seat
   */
  async #view(state, seat) {
    return (await this.#api.post(`${this.#rules}/view`, { state, seat })).view;
  }
}
