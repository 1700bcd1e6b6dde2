// The Game: Face to Face, as types.d.ts describes a `Board`.

import { withAllPlayers } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { board } from "./board.js";
import { explain, narrate } from "./narration.js";
import { pileFace, target } from "./piles.js";
import { playedCards } from "./played.js";

function emblem() {
  return h(".emblem.f2f-emblem", { "aria-hidden": true }, pileFace("up", 12), pileFace("down", 47));
}

function guide() {
  const pile = (direction, top, text) => h(".f2f-lesson", pileFace(direction, top), h("p", text));
  return [
    h("p", t("face-to-face.guide.aim")),
    pile("up", 38, t("face-to-face.guide.up")),
    pile("down", 18, t("face-to-face.guide.down")),
    h("p", t("face-to-face.guide.turn")),
    h("p", t("face-to-face.guide.help")),
    h("p.note", t("face-to-face.guide.credit")),
  ];
}

function preview(view, { type, card, pile }, seat = view.seat) {
  if (type === "end_turn") return view;
  const players = structuredClone(view.players);
  const { owner, direction } = target(pile, seat);
  players[owner][direction] = card;
  players[seat].played.push(card);
  players[seat].hand_count -= 1;
  players[seat].hand &&= players[seat].hand.filter((held) => held !== card);
  return { ...view, players };
}

// The player's own cards are on the table already when their events arrive.
function scene(view, event) {
  const { type, seat, card } = event;
  if (type !== "played" || view.players[seat].played.includes(card)) return null;
  return { view: preview(view, event, seat), seconds: 0.6 };
}

function news(events, seat) {
  const isOpening = events[0]?.type === "game_started";
  const isOwnPlay = (event) => event.type === "played" && event.seat === seat;
  return events.filter((event) => !isOwnPlay(event) && !(isOpening && event.type === "drew"));
}

function isMajor({ ten_back: tenBack, pile }) {
  return Boolean(tenBack || pile?.startsWith("opponent"));
}

export default {
  emblem,
  guide,
  lesson: () => import("./lesson/script.js"),
  board,
  details: playedCards,
  scene,
  preview,
  narrate,
  news,
  isMajor,
  explain,
  describe: ({ card, pile }) => (pile ? t(`face-to-face.review.${pile}`, { card }) : null),
  faceUp: withAllPlayers,
};
