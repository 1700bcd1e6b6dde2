// The Game: Face to Face, as games/registry.js describes a game.

import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { board } from "./board.js";
import { explain, narrate } from "./narration.js";
import { pileFace, target } from "./piles.js";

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

// The player's own cards are on the table already when their events arrive.
function scene(view, { type, seat, card, pile }) {
  if (type !== "played" || view.players[seat].played.includes(card)) return null;
  const players = structuredClone(view.players);
  const { owner, direction } = target(pile, seat);
  players[owner][direction] = card;
  players[seat].played.push(card);
  players[seat].hand_count -= 1;
  players[seat].hand &&= players[seat].hand.filter((held) => held !== card);
  return { view: { ...view, players }, seconds: 0.6 };
}

export default { id: "face-to-face", emblem, guide, board, scene, narrate, explain };
