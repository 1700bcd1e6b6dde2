// A bot for every game, in JavaScript:
//   tachiai eval 'cmd:node examples/first_bot.mjs' random --game sumo --games 200
import { createInterface } from "node:readline";

/** @typedef {{ type: string, card?: number | string, pile?: string }} Action */

/** @type {(action: Action, own: any) => number} Lower is better. */
function cost({ type, card, pile }, own) {
  if (type === "attack" || type === "parry" || type === "end_turn") return -100;
  if (pile === "own_up") return Number(card) - own.up;
  if (pile === "own_down") return own.down - Number(card);
  return 15;
}

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{ id: number, view: any, legal_actions: Action[] }} */
  const { id, view, legal_actions } = JSON.parse(line);
  const own = view.players[view.seat];
  const [best] = legal_actions.sort((a, b) => cost(a, own) - cost(b, own));
  console.log(JSON.stringify({ id, actions: [best] }));
}
