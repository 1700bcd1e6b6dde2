// Sumo!, as types.d.ts describes a game.

import { h } from "../../core/dom.js";
import { automatic } from "./asking.js";
import { board } from "./board.js";
import { cardList } from "./card-list.js";
import { cardOf, titleOf } from "./cards.js";
import { details } from "./corners.js";
import { guide } from "./guide.js";
import { explain, narrate } from "./narration.js";
import { ring } from "./ring.js";
import { isMajor, news, preview, scene } from "./scenes.js";

const metrics = {
  drawn_bout_rate: "share",
  one_shot_rate: "share",
  bouts_per_game: "amount",
  stakes_growth: "share",
  comeback_rate: "share",
  skill_gap: "share",
};

function emblem() {
  return h(".emblem", { "aria-hidden": true }, ring(0));
}

export default {
  id: "sumo",
  seats: 2,
  ranked: true,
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
  cardTitle: (/** @type {Json} */ ruleset, /** @type {string} */ id) => titleOf(cardOf(ruleset, id)),
  cardList,
  metrics,
};
