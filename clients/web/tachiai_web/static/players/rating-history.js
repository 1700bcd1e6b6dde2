// A player's rating after each of their rated matches.

const PAGE = 200;
const MOST_MATCHES = 1000;

/**
 * The rating before the oldest of the latest rated matches, and after each of them.
 * @param {Api} api
 * @param {{ id: string, name: string }} player
 * @param {string} game
 */
export async function ratingHistory(api, player, game) {
  const query = { player: player.name, game, status: "finished", rated: true, limit: PAGE };
  /** @type {Match[]} */
  const matches = [];
  for (let cursor; cursor !== null && matches.length < MOST_MATCHES; ) {
    const page = await api.get("/v1/matches", { ...query, cursor });
    matches.push(...page.items);
    cursor = page.next;
  }
  // The list is in the order in which they began, and a rating changes as one ends.
  const changes = matches
    .flatMap(({ players, finished_at: time }) =>
      players
        .filter(({ id, rating_change: by }) => id === player.id && by !== null)
        .map(({ rating, rating_change: by }) => ({ rating, by: by ?? 0, time: time ?? "" })),
    )
    .sort((one, other) => Date.parse(one.time) - Date.parse(other.time));
  const after = changes.map(({ rating, by, time }) => ({ rating: rating + by, time }));
  return [...changes.slice(0, 1), ...after];
}
