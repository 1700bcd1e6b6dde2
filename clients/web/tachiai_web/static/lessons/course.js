// A lesson under way. The rules API judges and plays every action, and the script says which.

import { path } from "../core/request.js";
import { Chronicle } from "../match/chronicle.js";
import { Decision } from "../match/decision.js";

export const SEAT = 0;

/** A decision that takes only the script's next action, and refuses others as `off_script`. */
class GuidedDecision extends Decision {
  /** @type {LessonStep[]} From its first on. */
  script = [];

  /** @param {Json} action */
  take(action, last = false) {
    if (this.closed) return true;
    const wanted = Object.entries(this.script[this.actions.length].action);
    const isWanted = wanted.every(([key, value]) => String(action[key]) === String(value));
    // An illegal action goes on to the rules API, which says why it is.
    const isIllegal = !this.pending.length && !this.allows(action);
    if (isWanted || isIllegal) return super.take(action, last);
    // While earlier actions await their verdict, the page cannot tell whether this one is legal.
    this.refusal = { rule: this.pending.length ? "too_soon" : "off_script", detail: "", action };
    return true;
  }
}

export class Course {
  /** @type {GuidedDecision | null} */
  decision = null;
  /** @type {Json} The player's, before the decision's first action. */
  view;
  /** @type {Json[]} The events since the player's last decision. */
  recent = [];
  /** As a match's `Notes`, but kept nowhere. */
  notes = {
    value: {},
    update(/** @type {Json} */ changes) {
      this.value = { ...this.value, ...changes };
    },
  };
  #done = 0;
  #api;
  #game;
  #state;
  #conceal;

  /**
   * @param {Api} api
   * @param {Game} game
   * @param {Lesson} lesson
   * @param {Json} ruleset
   */
  constructor(api, game, { position, past = [], conceal, steps }, ruleset) {
    this.#api = api;
    this.#game = game;
    this.#state = position(ruleset);
    this.#conceal = conceal;
    this.steps = steps;
    this.chronicle = new Chronicle(api, game, "");
    this.chronicle.events = past;
  }

  /** The number of the step that is being taught, from 0. Undo lowers it. */
  get index() {
    const { actions = [], closed = false } = this.decision ?? {};
    return this.#done + actions.length - Number(closed);
  }

  /** @returns {LessonStep | undefined} Nothing once the lesson is over. */
  get step() {
    return this.steps[this.index];
  }

  start() {
    return this.#advance([], 0);
  }

  /** Goes on from a step that is only read. */
  next() {
    return this.#advance(this.step?.replies ?? [], 1);
  }

  /**
   * Changes nothing until both answers have come, so that a step that fails can be taken again.
   * @param {Json[]} actions
   * @param {number} count How many steps they finish.
   */
  async #advance(actions, count) {
    const rules = path`/v1/games/${this.#game.id}`;
    const body = { state: this.#state, actions };
    const { state, events } = actions.length
      ? await this.#api.post(`${rules}/apply`, body)
      : { ...body, events: [] };
    const seen = await this.#api.post(`${rules}/view`, { state, seat: SEAT });
    const { decision: decided } = this;
    const before = decided?.view ?? this.view;
    this.#state = state;
    this.#done += count;
    this.view = seen.view;
    this.decision = this.steps[this.#done]?.action ? this.#ask(seen) : null;
    if (!events.length) return;
    const added = events.map((/** @type {Json} */ event, /** @type {number} */ index) => ({
      ...this.#conceal(event),
      seq: this.chronicle.events.length + index,
    }));
    this.recent = decided ? added : [...this.recent, ...added];
    this.chronicle.add(added, before);
  }

  /** @param {Json} seen */
  #ask(seen) {
    const script = this.steps.slice(this.#done);
    const decision = new GuidedDecision(
      this.#api,
      { ...seen, game: this.#game.id },
      {
        preview: this.#game.preview,
        save: () => {},
        submit: (actions) => {
          const { replies = [] } = script[actions.length - 1];
          return this.#advance([...actions, ...replies], actions.length);
        },
      },
    );
    return Object.assign(decision, { script });
  }
}
