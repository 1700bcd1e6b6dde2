"""What a review asks of each game. A judge gets one seat's view, and nothing else of the match."""

from typing import Protocol

from tachiai_shared.games import Json


class Judge(Protocol):
    """Weighs the decision of the seat to move. A choice is the actions of one whole decision."""

    def __init__(self, view: Json, seed: str, effort: float) -> None:
        """`effort`, above 0 and at most 1, scales all its work."""

    def chance(self) -> float:
        """The seat's chance of winning between equal strong players. A draw counts as half."""

    def best(self) -> list[Json]:
        """The choice that a search prefers."""

    def gaps(self, choice: list[Json]) -> list[float]:
        """The chance that `best` has over this choice, in each of several independent trials.

        Their deals are not those that picked `best`, whose luck would widen the gap. The list is
        empty if both choices come to the same.
        """
