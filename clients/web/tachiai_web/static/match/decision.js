// One decision of the player's, from its first action until it is sent. The rules API judges
// each step from the view, so the page can offer undo without knowing any rule. On a slow line a
// player is several steps ahead of the answers: those steps show at once, and wait their turn.

import { redraw } from "../core/display.js";
import { path } from "../core/request.js";

/**
 * @typedef {object} Step
 * @property {Json} action
 * @property {boolean} last Whether it is meant to end the decision.
 * @property {boolean} [unlisted] It is only checked to learn why not, so it does not show.
 * @property {{ view: Json, legal_actions: Json[] }} [verdict] Once it has been found legal.
 */

const SENDABLE = { legal: true, complete: true };

export class Decision {
  /**
   * The last refusal, until the player does something else.
   * @type {{ rule: string, detail: string, action: Json } | null}
   */
  refusal = null;
  /** @type {Step[]} */
  #steps = [];
  #isWorking = false;
  #api;
  #rules;
  #match;
  #hooks;

  /**
   * @param {Api} api
   * @param {Match} match
   * @param {object} hooks
   * @param {Game["preview"]} hooks.preview
   * @param {(steps: Step[]) => void} hooks.save Gets what `resume` takes, at each change.
   * @param {(actions: Json[]) => Promise<void>} hooks.submit
   */
  constructor(api, match, hooks) {
    this.#api = api;
    this.#rules = path`/v1/games/${match.game}`;
    this.#match = match;
    this.#hooks = hooks;
  }

  get view() {
    const { preview = (view) => view } = this.#hooks;
    return this.pending.reduce((view, action) => preview(view, action), this.#judged.view);
  }

  /** The actions taken so far. */
  get actions() {
    return this.#shown.map(({ action }) => action);
  }

  /** Those of `actions` that wait for a verdict. While there are any, `legal` is out of date. */
  get pending() {
    return this.#shown.filter(({ verdict }) => !verdict).map(({ action }) => action);
  }

  get legal() {
    return this.#judged.legal_actions;
  }

  /** Whether its last action has been taken. A refusal opens it again. */
  get closed() {
    return this.#shown.some(({ last }) => last);
  }

  /**
   * Whether a listed action has all of these fields.
   * @param {Json} fields
   */
  allows(fields) {
    /** @param {Json} action */
    const fits = (action) =>
      Object.keys(fields).every(
        (key) => JSON.stringify(action[key]) === JSON.stringify(fields[key]),
      );
    return this.legal.some(fits);
  }

  /**
   * Take an action, or learn why not.
   * @param {Json} action
   */
  take(action, last = false) {
    const unlisted = !this.pending.length && !this.allows(action);
    return this.closed || this.resume([...this.#shown, { action, last, unlisted }]);
  }

  /**
   * As `take`, for the action that sends the decision.
   * @param {Json} action
   */
  finish(action) {
    return this.take(action, true);
  }

  undo() {
    return this.closed || this.resume(this.#shown.slice(0, -1));
  }

  /**
   * Make these the steps so far, and have them judged in order.
   * @param {Step[]} steps
   */
  async resume(steps) {
    this.refusal = null;
    this.#keep(steps);
    if (this.#isWorking) return;
    this.#isWorking = true;
    try {
      while (await this.#judgeNext()) redraw();
    } catch (error) {
      // A player who has only left the screen finds the steps again.
      if (!this.#api.signal.aborted) this.#keep(this.#steps.filter(({ verdict }) => verdict));
      throw error;
    } finally {
      this.#isWorking = false;
    }
  }

  /**
   * The events that `action` would have now, on a made-up deal: only what is public is true.
   * @param {Json} action
   * @returns {Promise<Json[]>}
   */
  async foresee(action) {
    const { state } = await this.#api.post(`${this.#rules}/sample`, { view: this.view });
    return (await this.#api.post(`${this.#rules}/apply`, { state, actions: [action] })).events;
  }

  get #shown() {
    return this.#steps.filter(({ unlisted }) => !unlisted);
  }

  get #judged() {
    return this.#steps.findLast(({ verdict }) => verdict)?.verdict ?? this.#match;
  }

  /** @param {Step[]} steps */
  #keep(steps) {
    this.#steps = steps;
    this.#hooks.save(this.#shown.map(({ action, last }) => ({ action, last })));
    redraw();
  }

  /**
   * Actions at which the game fails are sent all the same, so that the server ends the match.
   * @param {Json[]} actions
   */
  #check(actions) {
    const body = { view: this.#match.view, actions };
    return this.#api.post(`${this.#rules}/check`, body).catch((problem) => {
      if (problem.code !== "game_failed") throw problem;
      return SENDABLE;
    });
  }

  /** Returns whether there may be more to judge. */
  async #judgeNext() {
    const index = this.#steps.findIndex(({ verdict }) => !verdict);
    if (index < 0) return false;
    const step = this.#steps[index];
    const actions = this.#steps.slice(0, index + 1).map(({ action }) => action);
    const verdict = step.last && this.allows(step.action) ? SENDABLE : await this.#check(actions);
    const wasUndone = this.#steps[index] !== step;
    if (wasUndone) return true;
    if (!verdict.legal) {
      // The steps behind it were planned on it, so they go too.
      this.#keep(this.#steps.slice(0, index));
      this.refusal = { ...verdict, action: step.action };
      return false;
    }
    Object.assign(step, { unlisted: false, last: verdict.complete });
    if (verdict.complete) await this.#hooks.submit(actions);
    else step.verdict = verdict;
    return !verdict.complete;
  }
}
