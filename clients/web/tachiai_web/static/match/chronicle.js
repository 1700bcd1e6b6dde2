// A live match's events, and their acting out. Nothing that the player may do waits for either.

import { redraw, run } from "../core/display.js";
import { path } from "../core/request.js";
import { pause } from "../core/time.js";

export class Chronicle {
  /** @type {Json[]} */
  events = [];
  /**
   * The view as far as the events have been acted out. Null once it has caught up.
   * @type {Json}
   */
  staged = null;
  /** @type {Json[]} */
  #unacted = [];
  #wanted = 0;
  #isFetching = false;
  #isActing = false;
  #api;
  #game;
  #url;

  /**
   * @param {Api} api
   * @param {Game} game
   * @param {string} id
   */
  constructor(api, game, id) {
    this.#api = api;
    this.#game = game;
    this.#url = path`/v1/matches/${id}/events`;
  }

  /**
   * Fetch the events up to `version`, and act them out on `before` if that is given.
   * @param {number} version
   * @param {Json} [before]
   */
  async reach(version, before) {
    this.#wanted = version;
    if (isWatched()) this.staged ??= before;
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      for (let reached = 0; reached < this.#wanted; ) {
        reached = this.#wanted;
        this.#keep(await this.#eventsUpTo(reached));
      }
    } finally {
      this.#isFetching = false;
      if (!this.#isActing) run(() => this.#act());
    }
  }

  /**
   * Take events that no server keeps, and act them out on `before`.
   * @param {Json[]} events
   * @param {Json} [before]
   */
  add(events, before) {
    if (isWatched()) this.staged ??= before;
    this.#keep(events);
    if (!this.#isActing) run(() => this.#act());
  }

  /** Show the table as it is now. */
  skip() {
    this.staged = null;
    this.#unacted = [];
  }

  /**
   * The events from a seat's last decision on, not counting those made on the versions `ignored`.
   * @param {number} seat
   * @param {number[]} ignored
   */
  sinceDecisionOf(seat, ignored = []) {
    const latest = this.events.at(-1)?.version;
    const asked = this.events.findLast(
      ({ version, to_move: mover }) =>
        mover === seat && version < latest && !ignored.includes(version),
    );
    return this.events.filter(({ version }) => version > (asked?.version ?? 0));
  }

  /** @param {Json[]} events */
  #keep(events) {
    this.events = this.events.concat(events);
    if (this.staged) this.#unacted = this.#unacted.concat(events);
  }

  async #act() {
    this.#isActing = true;
    while (this.#unacted.length && isWatched()) {
      const scene = this.#game.scene(this.staged, this.#unacted.shift());
      if (!scene) continue;
      this.staged = scene.view;
      redraw();
      await pause(scene.seconds, this.#api.signal);
    }
    this.#isActing = false;
    if (!this.#isFetching) this.skip();
  }

  /** @param {number} version */
  async #eventsUpTo(version) {
    /** @type {Json[]} */
    let events = [];
    for (;;) {
      const after = (events.at(-1) ?? this.events.at(-1))?.seq;
      const page = await this.#api.get(this.#url, { after });
      events = events.concat(page.items);
      if (!page.next) return events.filter((event) => event.version <= version);
    }
  }
}

function isWatched() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
