"""A tournament with its entrants and its fixtures.

Times are in milliseconds: of service time where their names say so, and otherwise of wall time.
"""

from dataclasses import dataclass, field
from typing import Final, Literal

from tachiai_matchmaker.model.match import Clock, Player
from tachiai_matchmaker.model.times import DAY
from tachiai_shared.games import Json

SYSTEMS: Final = ("swiss", "round-robin", "gauntlet")
STATUSES: Final = ("open", "running", "finished", "cancelled")
UNFINISHED: Final = ("open", "running")
PERIODS_MS: Final = {"daily": DAY, "weekly": 7 * DAY}

MOST_SWISS_ENTRANTS: Final = 512
#: `rounds` times `games`.
MOST_SWISS_GAMES_EACH: Final = 20
#: Of a round robin or a gauntlet.
MOST_ENTRANTS: Final = 64
MOST_GAMES: Final = 5000
MOST_AT_ONCE: Final = 16
#: Seconds that people rest between matches.
USUAL_BREAK, LONGEST_BREAK = 10, 3600

#: What is left of a tournament's name and custom ruleset once its organiser's account is deleted.
ERASED_NAME: Final = "Untitled"
ERASED_RULESET: Final = "custom"

#: Raise this when a change alters Elo or standings. Runs are compared only within one scoring.
SCORING: Final = 2

#: An `absent` entrant missed a match, and is paused until it joins again.
Entry = Literal["invited", "joined", "absent", "left"]
#: A `starting` fixture has its match's id, but the match may not exist yet.
#: The loser of an `abandoned` one left the tournament after seeing its hand.
Progress = Literal[
    "waiting", "starting", "live", "played", "timeout", "abandoned", "forfeit", "bye", "void"
]
StopReason = Literal[
    "organiser", "operator", "too_few_entrants", "never_started", "entrants_absent", "long_pause"
]
#: Why a bot will not play: it does not take this organiser, or this game, or has no program.
DeclineReason = Literal["not_accepted", "game", "offline"]


@dataclass(frozen=True, slots=True)
class Conditions:
    """What the organiser chose. Each run of a repeat hands them on to the next."""

    name: str
    game: str
    system: str
    #: None lets the number of entrants decide.
    rounds: int | None
    #: In each pairing.
    games: int
    #: A reference that the game has checked.
    ruleset: str | Json
    clock: Clock
    open: bool
    repeat: str | None
    #: An IANA name, for the report's times and a repeat's hour. None means UTC.
    time_zone: str | None = None
    break_seconds: int = USUAL_BREAK
    #: Of the address from which it was made, whose quota of stored bytes its matches count against.
    address_hash: str | None = field(default=None, compare=False)

    @property
    def is_swiss(self) -> bool:
        return self.system == "swiss"

    @property
    def break_ms(self) -> int:
        return 1000 * self.break_seconds

    @property
    def most_entrants(self) -> int:
        if self.is_swiss:
            return MOST_SWISS_ENTRANTS
        pairings = MOST_GAMES // self.games
        if self.system == "gauntlet":
            return min(MOST_ENTRANTS, pairings + 1)
        return max(n for n in range(2, MOST_ENTRANTS + 1) if n * (n - 1) // 2 <= pairings)


@dataclass(slots=True)
class Entrant:
    player: Player
    #: The order of entry. The lowest runs a gauntlet.
    place: int
    entry: Entry
    #: How many of this tournament's matches it plays at once.
    concurrency: int
    #: Whether the organiser named it, which keeps its place for it.
    named: bool = False
    #: The one that played its latest match.
    bot_version: str | None = None
    #: When a person's break after a match ends: as it is shown, and as it is counted.
    rested_ms: int = 0
    rested_service_ms: int = 0
    #: A keyed hash of the address from which it joined uninvited, until the tournament ends.
    address: str | None = None
    #: Whether the organiser removed it. Its `entry` is then `left` until it is asked back.
    removed: bool = False
    #: The id of the program with which a hosted bot plays this run.
    program: str | None = None
    #: Whether it was in when it was removed from this run, and has not left since.
    was_in: bool = False
    #: How often the organiser has invited it to this run since it last joined.
    invitations: int = 0
    decline_reason: DeclineReason | None = None
    #: Whether it is left out when the next Swiss round is paired.
    sits_out: bool = False

    @property
    def is_in(self) -> bool:
        return self.entry in ("joined", "absent")


@dataclass(slots=True)
class Fixture:
    """One game of a pairing, or a bye. If its match is aborted, it gets another."""

    number: int
    round: int
    #: Players' ids, by seat. A bye has no second.
    first: str
    second: str | None
    progress: Progress = "waiting"
    attempts: int = 0
    match: str | None = None
    first_points: float = 0
    second_points: float = 0
    #: The kind of fault by which a hosted bot lost it.
    fault: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def is_under_way(self) -> bool:
        return self.progress in ("starting", "live")

    @property
    def is_decided(self) -> bool:
        return self.progress not in ("waiting", "starting", "live")

    @property
    def was_played(self) -> bool:
        return self.progress in ("played", "timeout", "abandoned")

    def points_of(self, player_id: str) -> float:
        return self.first_points if player_id == self.first else self.second_points


@dataclass(frozen=True, slots=True)
class Delay:
    """Why nothing is being played."""

    reason: Literal["break", "entrants"]
    #: In service time, which decides when it ends.
    since_ms: int
    #: The end as it is shown.
    until_ms: int


@dataclass(slots=True)
class Tournament:
    id: str
    #: The id of the first run, and this run's number, from 1.
    series: str
    run: int
    organiser: Player
    conditions: Conditions
    created_ms: int
    #: None if the organiser starts it.
    starts_ms: int | None
    status: str = "open"
    version: int = 1
    started_ms: int | None = None
    #: Set when play ends. It is `finished` a moment later, once the results are worked out.
    finished_ms: int | None = None
    #: When the first run was due on the clocks of `time_zone`. Later runs keep that hour.
    first_start: str | None = None
    round: int = 0
    rounds: int | None = None
    delay: Delay | None = None
    #: When the organiser paused it, if it is paused.
    paused_ms: int | None = None
    #: When the organiser last took its start time away.
    unscheduled_ms: int | None = None
    #: Whether a match cannot start, since the organiser's quota of stored bytes is full.
    waits_for_room: bool = False
    previous: str | None = None
    next: str | None = None
    #: Whether the previous run is still being played.
    follows_a_running_one: bool = False
    #: How many runs in a row before this one had no entrant turn up.
    empty_runs: int = 0
    stop_reason: StopReason | None = None
    #: Of a finished round robin or gauntlet, from `tachiai_shared.strength`, with ids for names.
    ratings: list[Json] = field(default_factory=list)
    regressions: list[Json] = field(default_factory=list)
    scoring: int = SCORING
    #: Once it has ended, from `model/results.py`. A list of tournaments leaves this empty.
    results: Json | None = None
    #: When it next needs a step, if no match ends before then. Only an open one waits for wall
    #: time; 0 asks for a step on the whole tournament at once.
    due_ms: int | None = None
    due_service_ms: int | None = None
    #: By player's id, in order of `place`. A list of tournaments leaves these two empty.
    entrants: dict[str, Entrant] = field(default_factory=dict)
    fixtures: list[Fixture] = field(default_factory=list)
    #: Whether `fixtures` has only those under way, and in a Swiss those that wait.
    is_partial: bool = False

    @property
    def is_over(self) -> bool:
        return self.finished_ms is not None

    @property
    def is_paused(self) -> bool:
        return self.paused_ms is not None

    def with_entry(self, *entries: Entry) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.entry in entries]

    def is_ready(self, player_id: str) -> bool:
        return self.entrants[player_id].entry == "joined"

    def paired_ids(self) -> set[str]:
        return {id for fixture in self.fixtures for id in fixture.players}

    def contenders(self) -> list[Entrant]:
        """Those in the standings: all who are in, and whoever left after being paired."""
        paired = self.paired_ids()
        return [entrant for id, entrant in self.entrants.items() if id in paired or entrant.is_in]

    def place_holders(self) -> list[Entrant]:
        """Returns all but those who left, unless they were named or have been paired."""
        paired = self.paired_ids()
        return [
            entrant
            for id, entrant in self.entrants.items()
            if entrant.entry != "left" or entrant.named or id in paired
        ]

    def pairings(self, round: int | None = None) -> list[list[Fixture]]:
        """The fixtures, or one round's, grouped by their round and their players."""
        grouped: dict[tuple[int, frozenset[str]], list[Fixture]] = {}
        for fixture in self.fixtures:
            if round in (None, fixture.round):
                grouped.setdefault((fixture.round, frozenset(fixture.players)), []).append(fixture)
        return list(grouped.values())


def status_of(fixtures: list[Fixture]) -> str:
    """Returns one word for how those games stand, or `unpaired` if there are none."""
    states = {"played" if it.was_played else it.progress for it in fixtures}
    order = ("live", "starting", "waiting", "played", "forfeit", "bye", "void")
    status = next((state for state in order if state in states), "unpaired")
    return "waiting" if status == "starting" else status
