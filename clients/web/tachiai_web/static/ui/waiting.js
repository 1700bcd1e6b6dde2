// The head of a screen that waits for an opponent: the game, and a line that sweeps meanwhile.

import { h } from "../core/dom.js";

export function waitingMark(game, waiting) {
  return h(".waiting-mark", { class: { waiting } }, game.emblem());
}
