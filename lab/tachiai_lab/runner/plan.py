"""What every kind of plan answers, so that no pool, worker or route asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from tachiai_lab.runner.rulesets import Reference, ruleset_name
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Json

#: Of plans, and of reports.
FORMAT: Final = 1


@dataclass(frozen=True)
class Plan(ABC):
    """All that decides a run. A plan and a chunk's number give the same result anywhere."""

    #: The plan as the database keeps it, and as worker processes are sent it.
    stored: Json

    KIND: ClassVar[str]
    #: The fields that a request needs, and those that it may have, beside `kind` and `game`.
    NEEDS: ClassVar[tuple[str, ...]] = ()
    TAKES: ClassVar[tuple[str, ...]] = ()
    #: The most `total_games` that a server admits.
    MAX_SERVER_GAMES: ClassVar[int] = 100_000
    #: Whether `/v1/simulations` shows it, and its report is also drawn as a page.
    IS_SIMULATION: ClassVar[bool] = True
    #: The screen of the web page that shows such a run.
    SCREEN: ClassVar[str] = "lab"
    #: How many earlier reports of this kind `compared` wants.
    HISTORY: ClassVar[int] = 0

    @classmethod
    def from_request(cls, request: Json) -> "Plan":
        """The plan for a request to a server. Only a kind with `NEEDS` can be asked for."""
        raise NotImplementedError(cls.KIND)

    @classmethod
    def options_in(cls, request: Json) -> Json:
        return {name: request[name] for name in cls.TAKES if name in request}

    @property
    @abstractmethod
    def progress(self) -> list[float]:
        """For each chunk, the share of its row that comes before it.

        Played in this order, a run that is cut short has as much of each row.
        """

    @property
    def chunk_count(self) -> int:
        return len(self.progress)

    @property
    def first_chunk(self) -> int:
        """How many chunks came before this stage's, in a run that has stages."""
        return 0

    @property
    @abstractmethod
    def total_games(self) -> int:
        """The games that the run's progress counts."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """Roughly the seconds of one core that the compiled build needs for the whole run."""

    @property
    def slowest_deal(self) -> float:
        """As `cost`, for the longest piece of work that cannot be cut."""
        return 0.0

    @property
    def rulesets(self) -> list[Reference]:
        return []

    @property
    def ruleset_names(self) -> list[str]:
        return [ruleset_name(ruleset) for ruleset in self.rulesets]

    @property
    def under_test(self) -> str | None:
        """The name of the ruleset that a playtest is about."""
        return None

    @property
    def has_custom_ruleset(self) -> bool:
        return not all(isinstance(ruleset, str) for ruleset in self.rulesets)

    def summary(self) -> Json:
        """What lists show of the plan."""
        return {
            "game": self.stored.get("game"),
            "bots": self.stored.get("bots", []),
            "ruleset_names": self.ruleset_names,
            "seed": self.stored["seed"],
            "date": self.stored.get("date"),
        }

    def kept(self) -> Json:
        """What a server keeps of the plan once it has the report."""
        return self.stored

    @abstractmethod
    def games_in_chunk(self, number: int) -> int: ...

    @abstractmethod
    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        """The chunk's result. `records` adds each game's to a duel."""

    def next_stage(self, results: Sequence[Json]) -> "Plan | None":
        """The plan that follows from every chunk's result, or None if the report is due."""
        return None

    @abstractmethod
    def report(self, results: Iterable[Json]) -> Json:
        """The report, from every chunk's result in the order of their numbers."""

    def report_so_far(self, results: Mapping[int, Json]) -> Json | None:
        """The report of a run that was cut short, or None if these chunks tell too little."""
        return None

    def compared(self, report: Json, earlier: Sequence[Json]) -> Json:
        """The report, set against earlier ones of its kind, which come oldest first."""
        return report
