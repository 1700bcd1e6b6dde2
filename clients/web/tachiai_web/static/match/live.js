// Keeps up with one match, and shows what happens in it at a pace that a person can follow.

import { redraw, run } from "../core/display.js";
import { path } from "../core/request.js";
import { now, pause } from "../core/time.js";
import { Decision } from "./decision.js";

const SETTLING_SECONDS = 1;

export class LiveMatch {
  /** The server's last word, which the clocks and the tab's title follow. */
  latest;
  /** The match as far as it has been shown, with its `view` and `events`. */
  shown;
  view;
  events = [];
  /** The player's decision, while there is one to make. */
  decision = null;
  #api;
  #game;
  #url;
  #heardAt;
  #sceneEnds = 0;
  #showing = Promise.resolve();

  constructor(api, game, match) {
    this.#api = api;
    this.#game = game;
    this.#url = path`/v1/matches/${match.id}`;
    this.latest = match;
    this.#heardAt = now();
  }

  async start() {
    this.events = await this.#eventsUpTo(this.latest);
    this.#arriveAt(this.latest);
    run(() => this.#follow());
  }

  secondsLeft(seat) {
    const { clock, status, to_move: mover } = this.latest;
    const running = status === "live" && seat === mover;
    return Math.max(0, clock.remaining[seat] - (running ? now() - this.#heardAt : 0));
  }

  async resign() {
    await this.#post("resign");
  }

  async #follow() {
    if (this.latest.status === "live") {
      for await (const match of this.#api.follow(this.#url)) {
        this.#hear(match);
        if (match.status !== "live") break;
      }
    }
    // Ratings are settled a moment after the end.
    const unsettled = ({ rated, status, players }) =>
      rated && status === "finished" && players.every((player) => player.rating_change === null);
    while (unsettled(this.latest)) {
      await pause(SETTLING_SECONDS, this.#api.signal);
      this.#hear(await this.#api.get(this.#url));
    }
  }

  async #post(route, body) {
    try {
      this.#hear(await this.#api.post(`${this.#url}/${route}`, body));
    } catch (problem) {
      // The match went on in another tab, or the clock ran out: what is there now says it all.
      if (problem.status !== 409) throw problem;
      this.#hear(problem.match ?? (await this.#api.get(this.#url)));
    }
  }

  #hear(match) {
    if (match.version < this.latest.version) return;
    this.latest = match;
    this.#heardAt = now();
    this.#showing = this.#showing.then(() => run(() => this.#show(match)));
  }

  async #show(match) {
    if (match.version === this.shown.version) {
      this.shown = match;
      return;
    }
    const events = await this.#eventsUpTo(match);
    this.view = this.decision?.sent ? this.decision.view : this.view;
    this.decision = null;
    for (const event of events) {
      const scene = isWatched() && this.#game.scene(this.view, event);
      if (scene) {
        await pause(this.#sceneEnds - now(), this.#api.signal);
        this.view = scene.view;
        this.#sceneEnds = now() + scene.seconds;
      }
      this.events.push(event);
      redraw();
    }
    this.#arriveAt(match);
  }

  #arriveAt(match) {
    this.shown = match;
    this.view = match.view;
    if (!match.legal_actions.length) return;
    const submit = (actions) => this.#post("actions", { version: match.version, actions });
    this.decision = new Decision(this.#api, match, submit);
  }

  async #eventsUpTo({ version }) {
    const events = [];
    for (;;) {
      const after = (events.at(-1) ?? this.events.at(-1))?.seq;
      const page = await this.#api.get(`${this.#url}/events`, { after });
      events.push(...page.items);
      if (!page.next) return events.filter((event) => event.version <= version);
    }
  }
}

function isWatched() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
