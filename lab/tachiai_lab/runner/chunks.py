"""The unit of work. A plan and a number give the same result anywhere, timings aside."""

from tachiai_lab.runner.plans import open_to_play
from tachiai_lab.seats.players import Seating, house_only
from tachiai_shared.games import Json


def play_chunk(
    plan: Json, number: int, seating: Seating = house_only, records: bool = False
) -> Json:
    """Only another `seating` runs any but house bots. `records` adds each game's to a duel."""
    return open_to_play(plan).play(number, seating, records)
