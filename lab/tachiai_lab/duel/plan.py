"""The plan of a duel: one row, in which each seed is a pair of games."""

from collections.abc import Iterable, Mapping
from typing import Final

from tachiai_lab.duel import results as duels
from tachiai_lab.runner import rows
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int
from tachiai_shared.games.registry import find_game

DUEL_GAMES: Final = 1000


def duel_plan(
    game: object,
    bots: object,
    *,
    ruleset: object = None,
    games: object = None,
    seed: object = None,
    sprt: tuple[float, float] | None = None,
    own_bots: bool = False,
) -> Json:
    """A duel, rounded up to whole pairs of games. Only `own_bots` admits any but house bots."""
    rules = find_game(game)
    names = rows.read_bots(bots, 2, 2, own_bots)
    asked = read_int(DUEL_GAMES if games is None else games, "games", 1, rows.MAX_GAMES)
    pairs = (asked + 1) // 2
    if sprt is not None and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise InvalidInput("sprt", "Give ELO0 below ELO1, both from -1000 to 1000, such as 0 20.")
    reference = rules.ruleset_reference(ruleset)
    seats = sum(rows.seat_seconds(rules.id, name) for name in names)
    seconds = 2 * rows.game_length(rules, reference) * seats
    return rows.common_fields(DuelPlan.KIND, rules, names, 2 * pairs, seed) | {
        "ruleset": reference,
        "sprt": None if sprt is None else list(sprt),
        "rows": [rows.make_row(pairs, seconds, rows.LEAST_CHUNKS, names)],
    }


class DuelPlan(rows.RowPlan):
    KIND = "duel"
    GAMES_PER_SEED = 2

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        return duels.play_chunk(self.stored, self.chunk_at(number), seating, records)

    def report(self, results: Iterable[Json]) -> Json:
        return self.heading() | duels.findings(self.stored, results)

    def report_of(self, scoreboard: duels.Scoreboard) -> Json:
        """As `report`, for a duel that is scored as it goes."""
        return self.heading() | scoreboard.findings()

    def report_so_far(self, results: Mapping[int, Json]) -> Json | None:
        return self.report(results.values()) if results else None
