"""The unit of work. A plan and a number give the same result anywhere, timings aside."""

from tachiai_bots.lab import duels, playtests
from tachiai_bots.lab.plans import FORMAT, chunk_at
from tachiai_bots.lab.players import Seating, house_only
from tachiai_shared.games import InvalidInput, Json


def play_chunk(
    plan: Json, number: int, seating: Seating = house_only, records: bool = False
) -> Json:
    """Only another `seating` runs any but house bots. `records` adds each game's to a duel."""
    if plan["format"] != FORMAT:
        raise InvalidInput("format", f"This release runs format {FORMAT}, not {plan['format']}.")
    chunk = chunk_at(plan, number)
    if plan["kind"] == "duel":
        return duels.play_chunk(plan, chunk, seating, records)
    return playtests.play_chunk(plan, chunk, seating)
