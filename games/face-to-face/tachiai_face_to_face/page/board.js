// The Face to Face table: pick a card, then a pile.

import { focusOn, run } from "/static/core/display.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { button } from "/static/ui/controls.js";
import { icon } from "/static/ui/icons.js";
import { marked, markLabels, marksOn } from "/static/boards/marks.js";
import { prompt } from "/static/boards/prompt.js";
import { recap } from "/static/boards/recap.js";
import { sideOf } from "/static/boards/seats.js";
import { happenings } from "./happenings.js";
import { pile, pileName } from "./piles.js";
import { readsCard, readsPile } from "./reading.js";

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
    if (turn.pending.length || turn.allows(action)) {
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
    const { near, names, turn } = table;
    const view = table.staged ?? table.view;
    const isCompared = table.marks?.some(({ kind }) => kind !== "hint");
    const fresh = isCompared ? [] : freshPlays(table);
    return ["up", "down"].map((direction) => {
      const name = pileName(owner, direction, near);
      const top = view.players[owner][direction];
      const takes = picked !== null && isJudged(turn) && turn.allows({ card: picked, pile: name });
      const label = t(`face-to-face.pile.${direction}`, { name: names[owner] });
      const marks = (table.marks ?? []).filter(
        ({ action }) => action.pile === pileName(owner, direction, table.view.to_move),
      );
      return pile({
        name,
        direction,
        top,
        label,
        marks,
        reads: readsPile(label, direction, top),
        offer: takes ? offer(owner === near, direction, picked, top) : null,
        place: picked === null ? null : () => place(turn, name),
        fresh: fresh
          .filter((play) => play.pile === pileName(owner, direction, play.seat))
          .map(({ card, seat, pending }) => ({ card, pending, place: sideOf(seat, near) })),
      });
    });
  }

  function hand(table, seat) {
    const { view, near, turn, draft } = table;
    const { hand: cards, hand_count: count } = view.players[seat];
    const label = t("face-to-face.hand", { count });
    if (!cards) {
      const backs = Array.from({ length: count }, () => h("span.card-back"));
      return h(".f2f-hand.backs", { role: "img", "aria-label": label }, backs);
    }
    const mine = turn && seat === near;
    const marks = (value) => marksOn(table, ({ card }) => seat === view.to_move && card === value);
    const card = (value) =>
      h(
        "button.number-card",
        {
          key: value,
          type: "button",
          "data-card": value,
          class: { idle: mine && isJudged(turn) && !turn.allows({ card: value }) },
          "aria-pressed": Boolean(mine) && picked === value,
          "aria-disabled": !mine,
          onclick: mine ? ({ detail }) => pick(turn, value, detail === 0) : null,
          ...readsCard(value),
          ...marked(marks(value)),
        },
        value,
        markLabels(marks(value)),
      );
    // A card that is laid leaves a gap until the turn ends, so that the others stay in place.
    const laid = seat === near ? draft.flatMap((action) => action.card ?? []) : [];
    const places = [...cards, ...laid].sort((one, other) => one - other);
    const draw = (value) => (laid.includes(value) ? h("span.gap") : card(value));
    return h(".f2f-hand", { role: "group", "aria-label": label }, places.map(draw));
  }

  function ending(turn) {
    if (wins(turn)) return t("face-to-face.end_and_win");
    const count = isJudged(turn) ? drawCount(turn) : null;
    return count === null ? t("face-to-face.end_turn") : t("face-to-face.end_and_draw", { count });
  }

  // The next turn begins at the prompt, one Tab before the hand.
  function endTurn(turn) {
    focusOn(".prompt");
    return turn.finish(END_TURN);
  }

  function controls(table) {
    const { turn } = table;
    const hints = marksOn(table, ({ type }) => type === "end_turn").filter((it) => it === "hint");
    const ready = turn && mayEnd(turn);
    return h(
      ".answers.f2f-controls",
      button([icon("undo"), t("face-to-face.undo")], () => turn.undo(), {
        off: !turn?.actions.length,
        "data-repeats": true,
      }),
      button(ready ? ending(turn) : t("face-to-face.end_turn"), () => endTurn(turn), {
        kind: "primary",
        off: !ready,
        ...marked(hints),
      }),
    );
  }

  return (table) => {
    const { view, near, turn } = table;
    if (!turn || !view.players[near].hand.includes(picked)) picked = null;
    const side = (seat, place) => h(`.f2f-side.${place}`, deck(table, seat), piles(table, seat));
    return h(
      ".f2f",
      { onkeydown: putBack, "aria-busy": turn ? !isJudged(turn) : null },
      h(".f2f-table", hand(table, 1 - near), side(1 - near, "far"), side(near, "near")),
      recap(table, happenings(table)),
      h(
        ".at-hand",
        { class: { playing: table.playing } },
        prompt(table, turn && asked(turn, picked)),
        hand(table, near),
        table.playing && controls(table),
      ),
    );
  };
}

// A listed play against the run of one's own pile can only be a ten-back.
function offer(own, direction, card, top) {
  if (!own) return "help";
  return card < top === (direction === "up") ? "ten_back" : "play";
}

// Until the rules API has judged every card laid, the page cannot tell what else would fit.
function isJudged(turn) {
  return turn.pending.length === 0;
}

function mayEnd(turn) {
  return isJudged(turn) ? turn.allows(END_TURN) : turn.view.turn.played + turn.pending.length >= 2;
}

function wins({ view }) {
  const { hand_count: held, deck_count: undrawn } = view.players[view.seat];
  return held + undrawn === 0;
}

function asked(turn, picked) {
  if (wins(turn)) return t("face-to-face.ask.win");
  if (picked !== null) {
    if (!isJudged(turn)) return t("face-to-face.ask.any_pile", { card: picked });
    const fits = turn.allows({ card: picked });
    return t(fits ? "face-to-face.ask.pile" : "face-to-face.ask.no_pile", { card: picked });
  }
  if (!mayEnd(turn)) {
    const hasBegun = turn.view.turn.played || turn.actions.length;
    return t(hasBegun ? "face-to-face.ask.second" : "face-to-face.ask.first");
  }
  const isStuck = isJudged(turn) && !turn.allows({ type: "play" });
  return t(isStuck ? "face-to-face.ask.end" : "face-to-face.ask.more");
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
function freshPlays({ events, draft, near, turn, view, staged }) {
  const own = (action) => ({ ...action, seat: near, pending: turn?.pending.includes(action) });
  if (draft.length) return draft.map(own);
  const hasLanded = ({ seat, card }) => (staged ?? view).players[seat].played.includes(card);
  const plays = events.filter((event) => event.type === "played" && hasLanded(event));
  return plays.slice(plays.findLastIndex((play) => play.seat !== plays.at(-1).seat) + 1);
}
