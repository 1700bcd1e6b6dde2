"""What the lab asks of each game's measuring."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from tachiai_bots.lab.estimates import Count
from tachiai_shared.games import Json, State


@dataclass(frozen=True)
class Question:
    """A question that the report answers from one metric. Its words are in page/words/."""

    metric: str
    #: The answer is whether the metric lies above or below this; with none, it is the figure.
    mark: float | None = None
    #: The direction that a designer hopes for, `above` or `below`, if there is one.
    wanted: str | None = None
    #: Finer answers for a metric above its mark, each with its least value, the highest first.
    grades: tuple[tuple[float, str], ...] = ()
    #: Whether the answer is the change that does most in the wanted direction.
    ranks_changes: bool = False
    #: Whether weaker bots are bound to answer otherwise, which is then no disagreement.
    follows_strength: bool = False


SKILL = Question(
    "skill_gap", 0.5, "above", grades=((0.85, "high"), (0.65, "fair")), follows_strength=True
)
FIRST_PLAYER = Question("first_player_win_rate", 0.5)


class Measure(ABC):
    """Watches one game, and then gives that game's part of each metric."""

    #: Roughly what each house bot's side of one game costs, compiled. It sizes chunks and runs.
    SEAT_SECONDS: ClassVar[dict[str, float]]
    QUESTIONS: ClassVar[tuple[Question, ...]]

    def __init__(self, ruleset: Json) -> None:
        self.ruleset = ruleset

    @abstractmethod
    def watch(self, events: list[Json], state: State) -> None:
        """See what just happened, hidden fields included."""

    @abstractmethod
    def counts(self, result: Json) -> dict[str, Count]:
        """Each metric's numerator and denominator. A game that says nothing of one gives 0, 0."""

    @staticmethod
    def length(ruleset: Json) -> float:
        """Roughly how long a game is under that ruleset, `standard` being 1."""
        return 1.0

    @staticmethod
    def cards(ruleset: Json) -> dict[str, Json]:
        """The rows of the table by card, for a game that has one."""
        return {}

    def card_counts(self) -> dict[str, dict[str, Count]]:
        """As `counts`, for each key of `cards`."""
        return {}


def is_share(metric: str) -> bool:
    """Whether the metric runs from 0 to 1."""
    return metric.endswith("_rate") or metric in ("skill_gap", "score")
