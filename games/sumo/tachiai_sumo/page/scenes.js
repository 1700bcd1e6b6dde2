// Sumo's events as a player meets them: acted out in the ring, and picked out to be read aloud.

import { cardOf } from "./cards.js";
import { wrestlersAfter, wrestlersIn } from "./wrestlers.js";

const PUSH_SECONDS = 0.7;
const BOUT_END_SECONDS = 0.8;
const TAG_SECONDS = 0.4;
const MAJOR = ["hit", "pushed", "stratagem_played", "tagged", "bout_ended"];

/** @type {Game["scene"]} */
export function scene(view, event) {
  if ("ring" in event) return { view: { ...view, ring: event.ring }, seconds: PUSH_SECONDS };
  if (event.type === "bout_ended") return { view, seconds: BOUT_END_SECONDS };
  const entered = { ...view, in_ring: wrestlersAfter(wrestlersIn(view), event) };
  if (event.type === "bout_started") return { view: { ...entered, ring: 0 }, seconds: 0 };
  if (event.type === "tagged") return { view: entered, seconds: TAG_SECONDS };
  return null;
}

/** @type {NonNullable<Game["preview"]>} */
export function preview(view, { type, card }) {
  if (!card) return view;
  const own = view.players[view.seat];
  const held = type === "stratagem" ? "stratagems" : "hand";
  const left = own[held].toSpliced(own[held].indexOf(card), 1);
  return {
    ...view,
    attack: type === "attack" ? card : view.attack,
    players: view.players.with(view.seat, { ...own, [held]: left }),
  };
}

/**
 * Leaves out what happens in every bout, or shows in the player's own hand.
 * @type {Game["news"]}
 */
export function news(events, seat, ruleset) {
  let isDealing = false;
  return events.filter((event) => {
    const { type, phase, kind } = event;
    const isExternalJudge = type === "extra_drawn" && event.seat === null;
    isDealing = type === "bout_started" || (isDealing && (type === "drew" || isExternalJudge));
    if (type === "drew") return !isDealing;
    if (type === "discarded") return cardOf(ruleset, event.cards[0]).kind === "move";
    if (type === "passed") return phase === "attack";
    return !(type === "extra_drawn" && kind === "stratagem" && event.seat === seat);
  });
}

/** @type {Game["isMajor"]} */
export function isMajor({ type }) {
  return MAJOR.includes(type);
}
