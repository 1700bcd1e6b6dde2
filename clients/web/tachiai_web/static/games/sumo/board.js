// The Sumo table: the ring, the attack that stands, and the player's hand.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { prompt } from "../prompt.js";
import { cardFace, cardOf, titleOf } from "./cards.js";
import { corner, decks, judges, revealed } from "./corners.js";
import { placeOf, ring } from "./ring.js";

const PLAIN_ACTIONS = ["accept_draw", "decline_draw", "offer_draw", "pass"];

export function board(ruleset) {
  // For an exchange: the places in the hand of the moves to give up.
  const chosen = new Set();

  function hand({ view, near, names, turn: mine }, seat) {
    const { hand: moves, stratagems } = view.players[seat];
    if (!moves) return null;
    const turn = seat === near ? mine : null;
    const exchanging = turn && view.phase === "exchange";
    const move = (id, index) => {
      const key = `${id}-${index - moves.indexOf(id)}`;
      if (!exchanging)
        return handCard(key, turn, { type: view.attack ? "parry" : "attack", card: id });
      const onclick = () => {
        turn.refusal = null;
        if (!chosen.delete(index)) chosen.add(index);
      };
      const props = { key, onclick, "aria-pressed": chosen.has(index) };
      return cardButton(id, props, chosen.has(index) && t("sumo.offer.exchange"));
    };
    const stratagem = (id, index) =>
      handCard(`${id}-${index}`, turn, { type: "stratagem", card: id });
    const label = t("sumo.hand_of", { name: names[seat] });
    return [
      seat !== near && h("h2.label", label),
      h(
        ".sumo-hand",
        {
          role: "group",
          "aria-label": label,
          style: { "--cards": moves.length + stratagems.length },
        },
        moves.map(move),
        stratagems.map(stratagem),
      ),
    ];
  }

  function handCard(key, turn, action) {
    const legal = turn?.allows(action);
    const props = {
      key,
      class: { idle: turn && !legal, ready: legal },
      "aria-disabled": !turn,
      onclick: turn && (() => turn.finish(action)),
    };
    return cardButton(
      action.card,
      props,
      legal && action.type === "parry" && t("sumo.offer.parry"),
    );
  }

  function cardButton(id, props, offer) {
    return h(
      "button.held",
      { type: "button", "data-card": id, ...props },
      cardFace(cardOf(ruleset, id)),
      offer && h("span.offer", " ", offer),
    );
  }

  function controls({ view, near, turn }) {
    if (view.phase === "exchange") {
      const cards = view.players[near].hand.filter((_, index) => chosen.has(index));
      const label = cards.length
        ? t("sumo.do.exchange", { count: cards.length })
        : t("sumo.do.keep");
      return button(label, () => turn.finish({ type: "exchange", cards }), { kind: "primary" });
    }
    const only = turn.legal.length === 1;
    return PLAIN_ACTIONS.filter((type) => turn.allows({ type })).map((type) => {
      const label = t(type === "pass" ? `sumo.do.pass.${view.phase}` : `sumo.do.${type}`);
      return button(label, () => turn.finish({ type }), {
        key: type,
        "data-action": type,
        kind: only ? "primary" : "",
      });
    });
  }

  function asked({ view, near, names, turn }) {
    const stuck = ["attack", "parry"].includes(view.phase) && !turn.allows({ type: view.phase });
    return t(`sumo.ask.${stuck ? "no_" : ""}${view.phase}`, {
      name: names[1 - near],
      card: view.attack && titleOf(cardOf(ruleset, view.attack)),
      count: view.exchange_limit,
    });
  }

  function stage(table) {
    const { view, near, names, lines } = table;
    const pushed = names[view.ring < 0 ? 0 : 1];
    const label = t(`sumo.ring.${placeOf(view.ring)}`, { name: pushed });
    return h(
      ".stage",
      corner(table, ruleset, near, "near"),
      corner(table, ruleset, 1 - near, "far"),
      ring(near === 0 ? view.ring : -view.ring, label),
      h(
        ".caption",
        h("p.label", t("sumo.bout", { bout: view.bout }), " · ", label),
        lines.slice(-2).map(({ text }) => h("p", text)),
      ),
    );
  }

  return (table) => {
    const { view, near, turn } = table;
    if (!turn || view.phase !== "exchange") chosen.clear();
    return h(
      ".sumo",
      stage(table),
      judges(table, ruleset),
      h(
        ".exchange",
        h(".asked", prompt(table, turn && asked(table)), h(".row", turn && controls(table))),
        view.attack &&
          h(
            ".attack",
            { key: `attack-${view.attack}`, role: "group", "aria-label": t("sumo.on_table") },
            cardFace(cardOf(ruleset, view.attack)),
          ),
      ),
      hand(table, near),
      hand(table, 1 - near),
      revealed(table, ruleset),
      decks(table, ruleset),
    );
  };
}
