"""What the lab asks of each game's measuring."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from tachiai_lab.playtest.estimates import Count, side
from tachiai_shared.games import Json, State

#: A count is a whole number, so a fraction is counted in parts of this size.
SCALE: Final = 10_000


@dataclass(frozen=True)
class Question:
    """A question that the report answers from one metric."""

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


class Experiment(ABC):
    """Watches games under its own ruleset, one after another, for what each card is worth."""

    ruleset: Json

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def watch(self, events: list[Json], state: State) -> None: ...

    @abstractmethod
    def counts(self, score: float) -> dict[str, Count]:
        """The game's part of each card's `win_effect`, given seat 0's score from 0 to 1."""


class Measure(ABC):
    """Watches one game, and then gives that game's part of each metric."""

    #: Roughly what each house bot's side of one game costs, compiled. It sizes chunks and runs.
    SEAT_SECONDS: ClassVar[dict[str, float]]
    QUESTIONS: ClassVar[tuple[Question, ...]]
    HAS_CARDS: ClassVar[bool] = False
    #: The metrics that a balance search can take as goals. The first is a share.
    METRICS: ClassVar[tuple[str, ...]] = ()
    #: What "better" means until a designer says otherwise. By default, what the questions want.
    GOALS: ClassVar[tuple[str, ...]] = ()
    #: How long the game was designed to take.
    MINUTES: ClassVar[float | None] = None
    #: House bots that can choose from the state, which is quicker than from their view.
    SHORTCUTS: ClassVar[Mapping[str, Callable[[State], Json]]] = {}
    #: Metrics that are differences between two chances, and others that are shown times a hundred.
    IN_POINTS: ClassVar[tuple[str, ...]] = ()
    PERCENTAGES: ClassVar[tuple[str, ...]] = ()
    #: Metrics that are changes themselves, and are shown with their sign.
    SIGNED: ClassVar[tuple[str, ...]] = ()
    #: By metric: a change that is not clearly larger than this is not called one.
    NEGLIGIBLE: ClassVar[Mapping[str, float]] = {}
    #: The kinds of card that nobody holds, since they change the rules for both sides.
    SHARED_KINDS: ClassVar[tuple[str, ...]] = ()
    #: Roughly how many different ones of them come up in a game of `standard`.
    SHARED_CARDS_MET: ClassVar[float] = 0

    def __init__(self, ruleset: Json, by_card: bool = True) -> None:
        self.ruleset = ruleset
        #: Whether `card_counts` will be asked for.
        self.by_card = by_card

    @abstractmethod
    def watch(self, events: list[Json], state: State) -> None:
        """See what just happened, hidden fields included."""

    @abstractmethod
    def counts(self, result: Json) -> dict[str, Count]:
        """Each metric's numerator and denominator. A game that says nothing of one gives 0, 0."""

    @classmethod
    def goal_metrics(cls) -> tuple[str, ...]:
        """Returns the metrics that a goal may name."""
        return cls.METRICS or tuple(question.metric for question in cls.QUESTIONS)

    @classmethod
    def usual_goals(cls) -> list[str]:
        signs = {"above": ">", "below": "<"}
        wanted = [f"{it.metric}{signs[it.wanted]}now" for it in cls.QUESTIONS if it.wanted]
        return list(cls.GOALS or wanted or ["skill_gap>now"])

    @classmethod
    def is_in_points(cls, metric: str) -> bool:
        """Whether the metric is a difference between two chances, from -1 to 1."""
        return metric == "win_effect" or metric in cls.IN_POINTS

    @classmethod
    def is_percentage(cls, metric: str) -> bool:
        """Whether people are shown a hundred times the metric."""
        return is_share(metric) or cls.is_in_points(metric) or metric in cls.PERCENTAGES

    @classmethod
    def direction(cls, metric: str, change_interval: Sequence[float] | None) -> str:
        """Returns which way the metric clearly moved: `above`, `below` or `unclear`."""
        least = cls.NEGLIGIBLE.get(metric, 0.0)
        way = side(change_interval, least)
        return way if way == side(change_interval, -least) else "unclear"

    @staticmethod
    def length(ruleset: Json) -> float:
        """Returns roughly how long a game is, where those of `SEAT_SECONDS` are 1."""
        return 1.0

    @staticmethod
    def cards(ruleset: Json) -> dict[str, Json]:
        """The rows of the table by card, for a game that has one."""
        return {}

    def card_counts(self) -> dict[str, dict[str, Count]]:
        """As `counts`, for each key of `cards`."""
        return {}

    @staticmethod
    def moment(view: Json, action: Json) -> str:
        """Returns what a person was deciding, as the end of a key `moment.` of the game's words."""
        return str(action["type"])

    @staticmethod
    def held(view: Json) -> list[str]:
        """Returns the ids of the cards that the view's seat holds, for a game with `cards`."""
        return []

    @staticmethod
    def played(action: Json) -> str | None:
        """Returns the id of the card that the action plays."""
        return None

    def has_met(self, card: str) -> bool:
        """Whether that shared card, by its key in `cards`, came up in this game."""
        return False

    @staticmethod
    def experiment(ruleset: Json) -> Experiment | None:
        return None

    @staticmethod
    def with_idle_cards(ruleset: Json) -> dict[str, Json]:
        """Returns, by a shared card's key, the ruleset in which that card has no effect."""
        return {}


def is_share(metric: str) -> bool:
    """Whether the metric runs from 0 to 1."""
    return metric.endswith("_rate") or metric in ("skill_gap", "score")
