// One decision of the player's, from its first action until it is sent. The rules API judges
// each step from the view, so the page can offer undo without knowing any rule.

import { path } from "../core/request.js";

export class Decision {
  /** The last refusal, as `{ rule, detail, action }`, until the player does something else. */
  refusal = null;
  #api;
  #rules;
  #steps;
  #submit;
  #queue = Promise.resolve();
  #sent = false;

  constructor(api, match, submit) {
    this.#api = api;
    this.#rules = path`/v1/games/${match.game}`;
    this.#steps = [{ actions: [], view: match.view, legal: match.legal_actions }];
    this.#submit = submit;
  }

  get view() {
    return this.#steps.at(-1).view;
  }

  /** The actions taken so far, and not yet sent. */
  get actions() {
    return this.#steps.at(-1).actions;
  }

  get legal() {
    return this.#steps.at(-1).legal;
  }

  get sent() {
    return this.#sent;
  }

  /** Whether a listed action has all of these fields. */
  allows(fields) {
    const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
    return this.legal.some((action) =>
      Object.keys(fields).every((k) => same(action[k], fields[k])),
    );
  }

  /** Take an action, or learn why not. The action that completes the decision sends it. */
  take(action) {
    return this.#inOrder(async () => {
      const actions = [...this.actions, action];
      const { view } = this.#steps[0];
      const verdict = await this.#api.post(`${this.#rules}/check`, { view, actions });
      if (!verdict.legal) this.refusal = { ...verdict, action };
      else if (verdict.complete) await this.#send(actions);
      else this.#steps.push({ actions, view: verdict.view, legal: verdict.legal_actions });
    });
  }

  /** As `take`, for an action known to be the last: a listed one needs no check. */
  finish(action) {
    if (!this.allows(action)) return this.take(action);
    return this.#inOrder(() => this.#send([...this.actions, action]));
  }

  undo() {
    return this.#inOrder(() => this.#steps.length > 1 && this.#steps.pop());
  }

  /** The events that `action` would have now, on a made-up deal: only what is public is true. */
  async foresee(action) {
    const { state } = await this.#api.post(`${this.#rules}/sample`, { view: this.view });
    return (await this.#api.post(`${this.#rules}/apply`, { state, actions: [action] })).events;
  }

  async #send(actions) {
    this.#sent = true;
    try {
      await this.#submit(actions);
    } catch (error) {
      this.#sent = false;
      throw error;
    }
  }

  // On a slow line a quick player is several clicks ahead of the answers, and none may be lost.
  #inOrder(step) {
    const done = this.#queue.then(() => {
      this.refusal = null;
      return this.#sent || step();
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
