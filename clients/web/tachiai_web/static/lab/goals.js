// The designer's goals for one game. His account keeps them, for playtests and searches alike.

import { asPlayer } from "../account/name-field.js";
import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { button, menu } from "../ui/controls.js";
import { searchChoices } from "./bench.js";
import { goalInWords, goalText, isInPercent, readGoal, takesValue, WAYS } from "./goal-texts.js";
import { bullets, folded, metricName } from "./wording.js";

const MOST_GOALS = 8;

export class Goals {
  #api;
  #game;
  #url;
  /** @type {{ goals: string[], own: boolean, metrics: string[] }} */
  #kept = { goals: [], own: false, metrics: [] };
  /** @type {GoalChoice[] | null} What the form holds, while that is not saved. */
  #draft = null;

  /**
   * @param {Api} api
   * @param {Game} game
   */
  constructor(api, game) {
    this.#api = api;
    this.#game = game;
    this.#url = path`/v1/goals/${game.id}`;
  }

  /** Goals that an earlier release kept in this browser are offered for saving. */
  async load() {
    this.#kept = await this.#api.get(this.#url, {});
    const { own, metrics } = this.#kept;
    const earlier = searchChoices.value.goals.filter(({ metric }) => metrics.includes(metric));
    if (!own && earlier.length && this.#game.parts.includes("balance")) this.#draft = earlier;
  }

  get isFaulty() {
    return Boolean(this.#draft?.some((goal) => goalText(this.#game, goal) === null));
  }

  /** Saves what the form holds. Every run calls it first, so that it uses the goals on the screen. */
  async save() {
    const draft = this.#draft;
    if (!draft) return;
    const goals = draft.map((goal) => goalText(this.#game, goal));
    await this.#api.put(this.#url, { goals });
    await this.#discard(draft);
  }

  view() {
    const { goals: texts, own, metrics } = this.#kept;
    const goals = this.#draft ?? texts.map((text) => readGoal(this.#game, text));
    const metric = metrics.find((name) => !goals.some((goal) => goal.metric === name));
    const added = { metric: metric ?? metrics[0], way: "above.keeps", value: "" };
    const save = () => asPlayer(this.#api, () => this.save());
    const goBack = async () => {
      await this.#api.delete(this.#url);
      await this.#discard(null);
    };
    return [
      h("p", t(own ? "goals.own" : "goals.usual", { game: gameName(this.#game.id) })),
      h(".goals", bullets(texts.map((text) => goalInWords(this.#game, text)))),
      folded(t("goals.change"), [
        h("p.note", t("goals.now")),
        goals.map((_, place) => this.#row(goals, place)),
        h(
          ".row",
          goals.length < MOST_GOALS &&
            button(t("goals.add"), () => (this.#draft = [...goals, added])),
          button(t("goals.save"), save, { kind: "primary", off: !this.#draft || this.isFaulty }),
          this.#draft && button(t("cancel"), () => this.#discard(this.#draft)),
          own && !this.#draft && button(t("goals.reset"), goBack),
        ),
      ]),
      this.#draft && h("p.callout", t("goals.unsaved")),
    ];
  }

  /** Drops that draft, unless he has changed the form since. @param {GoalChoice[] | null} draft */
  async #discard(draft) {
    searchChoices.update({ goals: [] });
    await this.load();
    if (this.#draft === draft) this.#draft = null;
  }

  /**
   * @param {GoalChoice[]} goals
   * @param {number} place
   */
  #row(goals, place) {
    const [game, goal] = [this.#game, goals[place]];
    const change = (/** @type {Partial<GoalChoice>} */ part) =>
      (this.#draft = goals.with(place, { ...goal, ...part }));
    const wayWords = (/** @type {string} */ way) =>
      t(`${game.id}.goal.${way}`, { metric: "", value: "…" }).replace(/^[:\s]+/, "");
    const isFaulty = goalText(game, goal) === null;
    return h(
      "fieldset.goal",
      h("legend", t("goals.goal", { number: place + 1 })),
      h(
        ".row",
        menu(
          t("goals.metric"),
          this.#kept.metrics.map((metric) => [metric, metricName(game, metric)]),
          goal.metric,
          (/** @type {string} */ metric) => change({ metric }),
        ),
        menu(
          t("goals.way"),
          [...WAYS.keys()].map((way) => [way, wayWords(way)]),
          goal.way,
          (/** @type {string} */ way) => change({ way }),
        ),
        takesValue(goal) &&
          h(
            "label.field.amount",
            h("span", t(isInPercent(game, goal) ? "goals.percent" : "goals.value")),
            h("input", {
              type: "text",
              inputmode: "decimal",
              value: goal.value,
              "aria-invalid": isFaulty,
              oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
                change({ value: target.value }),
            }),
          ),
        goals.length > 1 &&
          button(t("goals.remove"), () => (this.#draft = goals.toSpliced(place, 1))),
      ),
      isFaulty &&
        h("p.fault", t(isInPercent(game, goal) ? "goals.bad_percent" : "goals.bad_value")),
      h("p.note", tOr("", `${game.id}.metric.${goal.metric}.about`, {})),
    );
  }
}
