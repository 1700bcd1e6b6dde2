// The Face to Face table: pick a card, then a pile.

import { focusOn, run } from "../../core/display.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { prompt } from "../prompt.js";
import { pile, pileName } from "./piles.js";
import { playedCards } from "./played.js";

const END_TURN = { type: "end_turn" };

export function board() {
  let picked = null;
  const draws = new WeakMap();

  function pick(turn, card, byKeyboard) {
    picked = picked === card ? null : card;
    turn.refusal = null;
    if (byKeyboard)
      focusOn(".f2f .near [data-offer], .f2f:not(:has(.near [data-offer])) [data-offer]");
  }

  async function place(turn, name) {
    const card = picked;
    const action = { type: "play", card, pile: name };
    if (turn.allows(action)) {
      picked = null;
      focusOn(".prompt");
    }
    await turn.take(action);
  }

  function putBack({ key }) {
    if (key !== "Escape" || picked === null) return;
    focusOn(`.f2f [data-card="${picked}"]`);
    picked = null;
  }

  // The rules API is asked what ending the turn would draw, once for each step of the turn.
  function drawCount(turn) {
    const { view } = turn;
    if (!draws.has(view)) {
      draws.set(view, null);
      run(async () => {
        const events = await turn.foresee(END_TURN);
        draws.set(view, events.find((event) => event.type === "drew")?.count ?? 0);
      });
    }
    return draws.get(view);
  }

  function piles(table, owner) {
    const { view, near, names, turn } = table;
    const fresh = freshPlays(table);
    return ["up", "down"].map((direction) => {
      const name = pileName(owner, direction, near);
      const top = view.players[owner][direction];
      const takes = picked !== null && turn.allows({ card: picked, pile: name });
      return pile({
        name,
        direction,
        top,
        label: t(`face-to-face.pile.${direction}`, { name: names[owner] }),
        offer: takes ? offer(owner === near, direction, picked, top) : null,
        place: picked === null ? null : () => place(turn, name),
        fresh: fresh
          .filter((play) => play.pile === pileName(owner, direction, play.seat))
          .map(({ card, seat }) => ({ card, place: seat === near ? "near" : "far" })),
      });
    });
  }

  function hand({ view, near, turn }, seat) {
    const { hand: cards, hand_count: count } = view.players[seat];
    const label = t("face-to-face.hand", { count });
    if (!cards) {
      const backs = Array.from({ length: count }, () => h("span.card-back"));
      return h(".f2f-hand.backs", { role: "img", "aria-label": label }, backs);
    }
    const mine = turn && seat === near;
    const card = (value) =>
      h(
        "button.number-card",
        {
          key: value,
          type: "button",
          "data-card": value,
          class: { idle: mine && !turn.allows({ card: value }) },
          "aria-pressed": Boolean(mine) && picked === value,
          "aria-disabled": !mine,
          onclick: mine ? ({ detail }) => pick(turn, value, detail === 0) : null,
        },
        value,
      );
    return h(".f2f-hand", { role: "group", "aria-label": label }, cards.map(card));
  }

  function controls({ turn }) {
    const ready = turn?.allows(END_TURN);
    const count = ready ? drawCount(turn) : null;
    const label =
      count === null ? t("face-to-face.end_turn") : t("face-to-face.end_and_draw", { count });
    return h(
      ".row.f2f-controls",
      button([icon("undo"), t("face-to-face.undo")], () => turn.undo(), {
        off: !turn?.actions.length,
      }),
      button(label, () => turn.finish(END_TURN), { kind: "primary", off: !ready }),
    );
  }

  return (table) => {
    const { view, near, turn } = table;
    if (!turn || !view.players[near].hand.includes(picked)) picked = null;
    const side = (seat, place) => h(`.f2f-side.${place}`, deck(table, seat), piles(table, seat));
    return h(
      ".f2f",
      { onkeydown: putBack },
      h(".f2f-table", hand(table, 1 - near), side(1 - near, "far"), side(near, "near")),
      prompt(table, turn && asked(turn, picked)),
      hand(table, near),
      table.playing && controls(table),
      playedCards(table),
    );
  };
}

// A listed play against the run of one's own pile can only be a ten-back.
function offer(own, direction, card, top) {
  if (!own) return "help";
  return card < top === (direction === "up") ? "ten_back" : "play";
}

function asked(turn, picked) {
  if (picked !== null) {
    const fits = turn.allows({ card: picked });
    return t(fits ? "face-to-face.ask.pile" : "face-to-face.ask.no_pile", { card: picked });
  }
  if (!turn.allows(END_TURN)) {
    return t(turn.view.turn.played ? "face-to-face.ask.second" : "face-to-face.ask.first");
  }
  return t(turn.allows({ type: "play" }) ? "face-to-face.ask.more" : "face-to-face.ask.end");
}

function deck({ view, names, near, playing }, seat) {
  const count = view.players[seat].deck_count;
  const mine = playing && seat === near;
  return h(
    ".deck-place",
    h("bdi.owner", mine ? t("face-to-face.yours") : names[seat]),
    h(".deck.card-back", { class: { spent: count === 0 } }, h("b", count)),
    h("span.note", t("face-to-face.in_deck")),
  );
}

/** The plays of the turn being made, or else of the last one. */
function freshPlays({ events, draft, near }) {
  if (draft.length) return draft.map((action) => ({ ...action, seat: near }));
  const plays = events.filter((event) => event.type === "played");
  return plays.slice(plays.findLastIndex((play) => play.seat !== plays.at(-1).seat) + 1);
}
