// What the player is asked, and the answers that are no card.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { button } from "/static/ui/controls.js";
import { cardOf, titleOf } from "./cards.js";
import { partiesTo, wrestlersIn } from "./wrestlers.js";

// The answer that comes most often is last, so that it is always in the same place.
const PLAIN_ACTIONS = ["accept_draw", "offer_draw", "decline_draw", "pass"];
const PASS = { type: "pass" };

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
  return t(`${game}.ask.${stuck ? "no_" : ""}${view.phase}`, {
    name: partiesTo(near, names, wrestlersIn(view)).other,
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
  const buttons = table.turn ? decisions(table.turn, chosen) : [];
  return h(".answers", buttons.at(-2) ?? quietSwitch(table), between, buttons.at(-1));
}

/**
 * @param {NonNullable<Table["turn"]>} turn
 * @param {(string | null)[]} cards
 */
function decisions(turn, cards) {
  const { phase } = turn.view;
  if (phase === "exchange") {
    const label = cards.length ? t("sumo.do.exchange", { count: cards.length }) : t("sumo.do.keep");
    return [button(label, () => turn.finish({ type: "exchange", cards }), { kind: "primary" })];
  }
  return PLAIN_ACTIONS.filter((type) => turn.allows({ type })).map((type) =>
    button(
      t(type === "pass" ? `sumo.do.pass.${phase}` : `sumo.do.${type}`),
      () => turn.finish({ type }),
      {
        key: type,
        "data-action": type,
        kind: turn.legal.length === 1 ? "primary" : "",
      },
    ),
  );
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
