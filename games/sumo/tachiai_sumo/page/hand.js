// A hand whose cards keep their places: one that is played leaves a gap, and nothing slides into it.

import { marked, markLabels } from "/static/boards/marks.js";
import { sideOf } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { cardFace, cardOf } from "./cards.js";
import { partiesTo, wrestlersIn } from "./wrestlers.js";

/** More places than this get smaller cards on a phone. */
const ROOMY_PLACES = 6;

export class Hand {
  /** @type {(string | null)[]} */
  #places;
  /**
   * The places that the player has picked, to play or to exchange.
   * @type {Set<number>}
   */
  #picked = new Set();
  #ruleset;

  /** @param {Json} ruleset */
  constructor(ruleset) {
    /** @type {SumoRuleset} */
    const { hand_limit: limits, extras } = ruleset;
    const hasStratagems = extras.some(({ kind }) => kind === "stratagem");
    this.#places = Array(Math.max(...limits) + Number(hasStratagems)).fill(null);
    this.#ruleset = ruleset;
  }

  /** The moves picked for an exchange. */
  get chosen() {
    return [...this.#picked].map((place) => this.#places[place]).sort();
  }

  /** @param {Table} table */
  draw(table) {
    const { view, near, names, turn } = table;
    const { hand: moves, stratagems } = view.players[near];
    this.#arrange(moves, stratagems);
    if (view.phase !== "exchange" || view.to_move !== near) this.#picked.clear();
    const marks = marksIn(table, near, this.#places);
    /** @type {(id: string | null, place: number) => Drawn} */
    const draw = (id, place) => {
      if (!id) return h("span.gap", { key: `gap-${place}` });
      const type = stratagems.includes(id) ? "stratagem" : view.attack ? "parry" : "attack";
      const isExchanged = turn && view.phase === "exchange" && type !== "stratagem";
      const [props, offer] = isExchanged
        ? this.#toExchange(turn, place)
        : this.#toPlay(turn, place, { type, card: id });
      return h(
        "button.held",
        {
          key: `${place}-${id}`,
          type: "button",
          "data-card": id,
          ...props,
          ...marked(marks[place]),
        },
        cardFace(cardOf(this.#ruleset, id)),
        offer && h("span.offer", " ", offer),
        markLabels(marks[place]),
      );
    };
    return h(
      ".sumo-hand.own",
      {
        role: "group",
        "aria-label": t("sumo.hand_of", { name: names[near] }),
        class: { dense: this.#places.length > ROOMY_PLACES },
      },
      this.#places.map(draw),
    );
  }

  /**
   * @param {NonNullable<Table["turn"]>} turn
   * @param {number} place
   * @returns {[object, string | false]}
   */
  #toExchange(turn, place) {
    const onclick = () => {
      turn.refusal = null;
      if (!this.#picked.delete(place)) this.#picked.add(place);
    };
    const isPicked = this.#picked.has(place);
    return [{ onclick, "aria-pressed": isPicked }, isPicked && t("sumo.offer.exchange")];
  }

  /**
   * @param {Table["turn"]} turn
   * @param {number} place
   * @param {{ type: string, card: string }} action
   * @returns {[object, string | false]}
   */
  #toPlay(turn, place, action) {
    if (!turn) return [{ "aria-disabled": true }, false];
    const ready = Boolean(turn.allows(action));
    const onclick = () => {
      if (ready) this.#picked.add(place);
      return turn.finish(action);
    };
    const offer = ready && action.type === "parry" && t("sumo.offer.parry");
    return [{ onclick, class: { ready, idle: !ready } }, offer];
  }

  /**
   * Moves take the first gaps, and stratagems the last. Of two copies, the picked one leaves.
   * @param {string[]} moves
   * @param {string[]} stratagems
   */
  #arrange(moves, stratagems) {
    const places = this.#places;
    const homeless = [...moves, ...stratagems];
    const isPicked = (/** @type {number} */ place) => Number(this.#picked.has(place));
    for (const place of [...places.keys()].sort((one, other) => isPicked(one) - isPicked(other))) {
      const index = homeless.indexOf(places[place] ?? "");
      if (index >= 0) homeless.splice(index, 1);
      else {
        places[place] = null;
        this.#picked.delete(place);
      }
    }
    for (const id of homeless) {
      const gap = stratagems.includes(id) ? places.lastIndexOf(null) : places.indexOf(null);
      places[gap < 0 ? places.length : gap] = id;
    }
  }
}

/**
 * A hand that is only looked at, as in a replay. Nothing if it is hidden.
 * @param {Table} table
 * @param {Json} ruleset
 * @param {number} seat
 * @param {Drawn} under
 */
export function openHand(table, ruleset, seat, under) {
  const { view, names, near } = table;
  const { hand: moves, stratagems } = view.players[seat];
  if (!moves) return null;
  const label = t("sumo.hand_of", { name: names[seat] });
  const parties = partiesTo(seat, names, wrestlersIn(view));
  const cards = [...moves, ...stratagems];
  const marks = marksIn(table, seat, cards);
  /** @type {(id: string, place: number) => Drawn} */
  const card = (id, place) =>
    h(
      "li.held",
      { "data-card": id, ...marked(marks[place]) },
      cardFace(cardOf(ruleset, id), seat === near ? undefined : parties),
      markLabels(marks[place]),
    );
  return h(
    `.open-hand.${sideOf(seat, near)}`,
    h("h2.label", label),
    h("ul.sumo-hand.dense", cards.map(card)),
    under,
  );
}

/**
 * Returns the kinds of mark on each place of a seat's hand. Of two copies, the first is marked.
 * @param {Table} table
 * @param {number} seat
 * @param {(string | null)[]} places
 */
function marksIn({ view, marks = [] }, seat, places) {
  /** @type {Mark["kind"][][]} */
  const kinds = places.map(() => []);
  for (const { action, kind } of seat === view.to_move ? marks : []) {
    for (const id of action.cards ?? [action.card]) {
      kinds.find((found, place) => places[place] === id && !found.includes(kind))?.push(kind);
    }
  }
  return kinds;
}
