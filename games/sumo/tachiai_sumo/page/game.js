// Sumo!, as types.d.ts describes a `Board`.

import { withAllPlayers } from "/static/boards/seats.js";
import { h } from "/static/core/dom.js";
import { automatic, describe } from "./asking.js";
import { board } from "./board.js";
import { cardList } from "./card-list.js";
import { details } from "./corners.js";
import { guide } from "./guide.js";
import { lab } from "./lab.js";
import { explain, narrate } from "./narration.js";
import { ring } from "./ring.js";
import { isMajor, news, preview, scene } from "./scenes.js";

function emblem() {
  return h(".emblem", { "aria-hidden": true }, ring(0));
}

export default {
  emblem,
  guide,
  lesson: () => import("./lesson/script.js"),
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
