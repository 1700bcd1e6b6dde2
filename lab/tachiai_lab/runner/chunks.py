"""Only some tests still import this module."""

from tachiai_lab.duel.plan import DuelPlan
from tachiai_lab.seats.players import Seating, house_only
from tachiai_shared.games import Json


def play_chunk(
    plan: Json, number: int, seating: Seating = house_only, records: bool = False
) -> Json:
    return DuelPlan(plan).play(number, seating, records)
