"""What a local pool and a server's workers need of a plan, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Json

#: The format of plans and of reports.
FORMAT: Final = 1


@dataclass(frozen=True)
class Plan(ABC):
    """All that decides a run. A plan and a chunk's number give the same result anywhere."""

    #: The plan as the database keeps it, and as worker processes are sent it.
    stored: Json

    KIND: ClassVar[str]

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
    @abstractmethod
    def total_games(self) -> int:
        """The games that the run's progress counts."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """Roughly the seconds on one core that the compiled build needs for the whole run."""

    @abstractmethod
    def games_in_chunk(self, number: int) -> int: ...

    @abstractmethod
    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        """Returns the chunk's result. `records` adds each game's record to a duel's."""

    def next_stage(self, results: Sequence[Json]) -> "Plan | None":
        """Returns the plan that follows from every chunk's result, or None if the report is due."""
        return None

    @abstractmethod
    def report(self, results: Iterable[Json]) -> Json:
        """Returns the report, from every chunk's result in the order of their numbers."""

    def kept(self) -> Json:
        """Returns what is worth storing of the plan once the run has ended."""
        return self.stored

    def report_so_far(self, results: Mapping[int, Json]) -> Json | None:
        """Returns the report of a run that was cut short, or None if it would tell too little."""
        return None
