// The server's games, each with its own board or the plain one. types.d.ts says what a `Game` has.

import { redraw } from "../core/display.js";
import { t, tOr } from "../core/language.js";
import { Problem } from "../core/request.js";
import { plainBoard } from "./plain.js";

/** The page starts without a board that takes longer, and uses it once it has come. */
const PATIENCE_MS = 10_000;

/** @type {GameFacts[]} */
const LISTED = JSON.parse(document.getElementById("games")?.textContent ?? "[]");

/** @type {Game[]} */
export const GAMES = LISTED.map((facts) => ({ ...plainBoard(facts), ...facts }));

/** Those that have ratings, a queue and tournaments. */
export const RANKED_GAMES = GAMES.filter(({ ranked }) => ranked);

/** @param {string} id */
export function gameOf(id) {
  const game = GAMES.find((each) => each.id === id);
  if (!game) throw new Problem(404, { code: "not_found" });
  return game;
}

/** A list may hold a match of a game that is no longer installed. @param {string} id */
export function gameName(id) {
  return tOr(id, `${id}.name`);
}

/** @param {Game} game */
export function gamePitch({ id, seats }) {
  return tOr(t("lobby.pitch", { count: seats }), `${id}.pitch`);
}

export function loadBoards() {
  const loaded = Promise.all(LISTED.filter(({ hasBoard }) => hasBoard).map(loadBoard));
  return Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** @param {GameFacts} facts */
async function loadBoard(facts) {
  const game = /** @type {Json} */ (gameOf(facts.id));
  const plain = { ...game };
  /** @type {Json} */
  let own = {};

  /**
   * Once any of a board's functions has thrown, the plain board stands in for all of it.
   * @param {(...given: Json[]) => Json} work
   * @param {(...given: Json[]) => Json} standIn
   */
  const guarded =
    (work, standIn) =>
    (/** @type {Json[]} */ ...given) => {
      try {
        if (own) return work(...given);
      } catch (error) {
        fail(error);
      }
      return standIn(...given);
    };

  /** @param {unknown} error */
  function fail(error) {
    console.error(`The game ${facts.id} gets the plain board, since its own failed:`, error);
    for (const name of Object.keys(own)) delete game[name];
    Object.assign(game, plain);
    own = null;
    redraw();
  }

  try {
    own = { ...(await import(`../games/${facts.id}/game.js`)).default };
  } catch (error) {
    return fail(error);
  }
  const { board } = own;
  if (board) own.board = (/** @type {Json} */ it) => guarded(board(it), plain.board(it));
  for (const [name, member] of Object.entries(own)) {
    const standIn = plain[name] ?? (() => null);
    game[name] = typeof member === "function" ? guarded(member, standIn) : member;
  }
  Object.assign(game, facts);
}
