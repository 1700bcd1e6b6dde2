"""What a move would do, from a view alone."""

from tachiai_shared.games.interface import Json
from tachiai_sumo.rules.cards import Card
from tachiai_sumo.rules.clauses import HIT, situation_of


def push_of(move: Card, view: Json, seat: int) -> int:
    """How far the seat's move would push if it hit now: its impetus, and its clauses' pushes."""
    if not move.clauses:
        return move.impetus
    first, second = (player["reputation"] for player in view["players"][:2])
    side = 1 if seat % 2 == 0 else -1
    situation = situation_of(side * view["ring"], side * (first - second))
    return move.impetus + move.clause_total(HIT, situation).push
