"""What the lab asks of each game's measuring."""

from abc import ABC, abstractmethod
from typing import ClassVar

from tachiai_bots.lab.estimates import Count
from tachiai_shared.games import Json, State


class Measure(ABC):
    """Watches one game, and then gives that game's part of each metric."""

    #: Roughly what each house bot's side of one game costs, compiled. It sizes chunks and runs.
    SEAT_SECONDS: ClassVar[dict[str, float]]

    def __init__(self, ruleset: Json) -> None:
        self.ruleset = ruleset

    @abstractmethod
    def watch(self, events: list[Json], state: State) -> None:
        """See what just happened, hidden fields included."""

    @abstractmethod
    def counts(self, result: Json) -> dict[str, Count]:
        """Each metric's numerator and denominator. A game that says nothing of one gives 0, 0."""

    @staticmethod
    def cards(ruleset: Json) -> dict[str, Json]:
        """The rows of the table by card, for a game that has one."""
        return {}

    def card_counts(self) -> dict[str, dict[str, Count]]:
        """As `counts`, for each key of `cards`."""
        return {}


def is_share(metric: str) -> bool:
    """Whether the metric runs from 0 to 1."""
    return metric.endswith("_rate") or metric == "skill_gap"
