// What the player is asked, and the answers that are no card.

import { marked, markLabels, marksOn } from "/static/boards/marks.js";
import { h } from "/static/core/dom.js";
import { listOf, t } from "/static/core/language.js";
import { button } from "/static/ui/controls.js";
import { cardOf, titleOf } from "./cards.js";
import { partiesTo, wrestlersIn } from "./wrestlers.js";

// The answer that comes most often is last, so that it is always in the same place.
const PLAIN_ACTIONS = ["accept_draw", "offer_draw", "decline_draw", "pass"];
const PASS = { type: "pass" };
/** A longer name would take the question to a third line on a phone. */
const LONGEST_NAME = 14;

/**
 * A player who has said "not until I choose" passes every interrupt of that bout.
 * @type {NonNullable<Game["automatic"]>}
 */
export function automatic(view, { quietBout }) {
  return view.phase === "interrupt" && view.bout === quietBout ? PASS : null;
}

/**
 * @param {Table} table
 * @param {Json} ruleset
 */
export function question({ view, near, names, turn }, ruleset) {
  const stuck = ["attack", "parry"].includes(view.phase) && !turn?.allows({ type: view.phase });
  const game = turn?.allows({ type: "tag" }) ? "sumo-tag" : "sumo";
  const { other } = partiesTo(near, names, wrestlersIn(view));
  return t(`${game}.ask.${stuck ? "no_" : ""}${view.phase}`, {
    name: other.length > LONGEST_NAME ? `${other.slice(0, LONGEST_NAME - 1)}…` : other,
    card: view.attack && titleOf(cardOf(ruleset, view.attack)),
    count: view.exchange_limit,
  });
}

/**
 * @param {Table} table
 * @param {(string | null)[]} chosen The moves picked for an exchange.
 * @param {Drawn} between Goes between the two places.
 */
export function answers(table, chosen, between) {
  const buttons = table.turn ? decisions(table, table.turn, chosen) : [];
  return h(".answers", buttons.at(-2) ?? quietSwitch(table), between, buttons.at(-1));
}

/** Draws the buttons of the marked actions, on a board that is only looked at. @param {Table} table */
export function markedAnswers({ view, marks = [] }) {
  const drawn = marks
    .filter(({ action }) => !action.card)
    .map(({ action, kind }) =>
      h("span.button", marked([kind]), labelOf(action, view), markLabels([kind])),
    );
  return drawn.length > 0 && h(".answers.shown", drawn);
}

/** @type {Game["describe"]} */
export function describe(action, ruleset, view) {
  const title = (/** @type {string} */ id) => titleOf(cardOf(ruleset, id));
  const { type, card, cards = [] } = action;
  if (card) return t(`sumo.do.${type}`, { card: title(card) });
  if (!cards.length) return labelOf(action, view);
  return t("sumo.do.exchange_these", { cards: listOf(cards.map(title)) });
}

/**
 * Returns the words on the button of an action that plays no card. A pass's need the view.
 * @param {Json} action
 * @param {Json} view
 */
function labelOf({ type, cards }, view) {
  if (type === "tag") return t("sumo-tag.do.tag");
  if (type === "pass") return view ? t(`sumo.do.pass.${view.phase}`) : null;
  return cards?.length === 0 ? t("sumo.do.keep") : t(`sumo.do.${type}`, { count: cards?.length });
}

/**
 * @param {Table} table
 * @param {NonNullable<Table["turn"]>} turn
 * @param {(string | null)[]} cards
 */
function decisions(table, turn, cards) {
  const isExchange = turn.view.phase === "exchange";
  const offered = isExchange
    ? [{ type: "exchange", cards }]
    : PLAIN_ACTIONS.map((type) => ({ type })).filter((action) => turn.allows(action));
  return offered.map((action) => {
    const kinds = marksOn(table, ({ type }) => type === action.type);
    return button([labelOf(action, turn.view), markLabels(kinds)], () => turn.finish(action), {
      key: action.type,
      "data-action": action.type,
      kind: isExchange || turn.legal.length === 1 ? "primary" : "",
      ...marked(kinds),
    });
  });
}

/** @param {Table} table */
function quietSwitch({ view, near, turn, notes }) {
  if (!notes || !view.players[near].stratagem_count) return null;
  if (notes.value.quietBout === view.bout) {
    const resume = () => notes.update({ quietBout: null });
    return button(t("sumo.do.ask_again"), resume, { key: "ask", kind: "switch" });
  }
  if (!turn || view.phase !== "interrupt") return null;
  const hush = () => {
    notes.update({ quietBout: view.bout });
    return turn.finish(PASS);
  };
  return button(t("sumo.do.hush"), hush, { key: "hush", kind: "switch" });
}
