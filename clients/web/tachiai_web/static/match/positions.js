// The positions of a record, with every hand face up.

import { path } from "../core/request.js";

/**
 * The `view` after `step` actions, the `events` so far, and those of the last action as `fresh`.
 * @param {Api} api
 * @param {Json} record
 * @param {number} step
 */
export async function positionAfter(api, record, step) {
  const rules = path`/v1/games/${record.game}`;
  const before = await api.post(`${rules}/replay`, record, { until: Math.max(0, step - 1) });
  const actions = record.actions.slice(step - 1, step);
  const after = step ? await api.post(`${rules}/apply`, { state: before.state, actions }) : before;
  const { state, events: fresh } = after;
  // Each seat's own view gives its hand.
  const seen = await Promise.all(
    [...state.players.keys()].map((seat) => api.post(`${rules}/view`, { state, seat })),
  );
  return {
    step,
    fresh,
    events: step ? [...before.events, ...fresh] : fresh,
    verified: before.verified,
    view: { ...seen[0].view, players: seen.map(({ view }, seat) => view.players[seat]) },
  };
}
