// The positions of a record, with every hand face up.

import { path } from "../core/request.js";
import { narrate } from "./story.js";

export class Positions {
  /**
   * The position after `step` actions, with the `events` so far and the last action's as `fresh`.
   * @type {Json}
   */
  shown = null;
  /** The step that was asked for last. */
  wanted = 0;
  #isFetching = false;
  #api;
  #game;
  #record;

  /**
   * @param {Api} api
   * @param {Game} game
   * @param {Json} record
   */
  constructor(api, game, record) {
    this.#api = api;
    this.#game = game;
    this.#record = record;
  }

  /**
   * However fast steps are asked for, one is fetched at a time: the latest.
   * @param {number} step
   */
  async seek(step) {
    this.wanted = Math.max(0, Math.min(this.#record.actions.length, step));
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.shown?.step !== this.wanted) this.shown = await this.#fetch(this.wanted);
    } finally {
      this.#isFetching = false;
    }
  }

  /**
   * Returns what a board draws of the position that is shown.
   * @param {{ near: number, names: string[], status: string }} frame
   * @param {Json} ruleset
   * @param {Json[]} [more] Events to tell after the last action's.
   * @returns {Table}
   */
  table(frame, ruleset, more = []) {
    const { view, views, events, fresh } = this.shown;
    const story = { names: frame.names, ruleset, history: events };
    const recent = narrate(this.#game, [...fresh, ...more], story);
    return { ...frame, view, views, events, fresh, recent, draft: [] };
  }

  /** @param {number} step */
  async #fetch(step) {
    const [api, record] = [this.#api, this.#record];
    const rules = path`/v1/games/${record.game}`;
    const before = await api.post(`${rules}/replay`, record, { until: Math.max(0, step - 1) });
    const actions = record.actions.slice(step - 1, step);
    const after = step
      ? await api.post(`${rules}/apply`, { state: before.state, actions })
      : before;
    const { state, events: fresh, to_move: mover, result } = after;
    const views = await Promise.all(
      Array.from(
        { length: this.#game.seats },
        async (_, seat) => (await api.post(`${rules}/view`, { state, seat })).view,
      ),
    );
    const events = step ? [...before.events, ...fresh] : fresh;
    const view = this.#game.faceUp(views);
    return { step, mover, result, fresh, events, views, view, verified: before.verified };
  }
}
