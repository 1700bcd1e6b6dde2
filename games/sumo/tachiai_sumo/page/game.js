// Sumo!, as types.d.ts describes a `Board`.

import { withAllPlayers } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { listOf, t } from "/static/core/language.js";
import { automatic } from "./asking.js";
import { board } from "./board.js";
import { cardList } from "./card-list.js";
import { cardOf, titleOf } from "./cards.js";
import { details } from "./corners.js";
import { guide } from "./guide.js";
import { lab } from "./lab.js";
import { explain, narrate } from "./narration.js";
import { ring } from "./ring.js";
import { isMajor, news, preview, scene } from "./scenes.js";

function emblem() {
  return h(".emblem", { "aria-hidden": true }, ring(0));
}

/** @type {Board["describe"]} */
function describe({ type, card, cards }, ruleset) {
  const title = (id) => titleOf(cardOf(ruleset, id));
  return t(`sumo.review.${cards?.length === 0 ? "keep" : type}`, {
    card: card && title(card),
    cards: cards && listOf(cards.map(title)),
  });
}

export default {
  emblem,
  guide,
  board,
  details,
  scene,
  preview,
  automatic,
  narrate,
  news,
  isMajor,
  explain,
  describe,
  faceUp: withAllPlayers,
  cardList,
  lab,
};
