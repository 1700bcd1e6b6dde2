# mypyc: compile
"""The one interface in which games meet servers, bots and the lab.

Arguments typed `object` are untrusted: a game reads them strictly, and raises `InvalidInput` with
a path that starts at the argument's name.
"""

from abc import ABC, abstractmethod
from typing import Any

from mypy_extensions import mypyc_attr

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.reading import read_int

Json = dict[str, Any]


@mypyc_attr(serializable=True)
class State(ABC):
    """Everything about one game in progress, hidden cards included. It changes in place."""

    __slots__ = ()

    @property
    @abstractmethod
    def to_move(self) -> int | None:
        """The seat that decides next; None once there is a result."""

    @property
    @abstractmethod
    def result(self) -> Json | None:
        """None, or `{"winners": [seats], "reason": ...}`."""

    @abstractmethod
    def legal_actions(self) -> list[Json]:
        """What `to_move` may do, in an order that follows from its view alone."""

    @abstractmethod
    def apply(self, action: object) -> list[Json]:
        """Take the action and return its events, hidden fields included.

        Raises `IllegalAction` and changes nothing if the rules refuse it. What is no action of
        this game at all has the rule `malformed_action`.
        """

    @abstractmethod
    def view(self, seat: object) -> Json:
        """What that seat may know; None is a spectator."""

    @abstractmethod
    def to_json(self) -> Json:
        """The state as `Game.load` reads it."""

    @abstractmethod
    def copy(self) -> "State":
        """A state that goes its own way."""

    @abstractmethod
    def playout(self, rng: Rng) -> int:
        """Play random legal actions to the end, unchecked and with all chance from `rng`.

        Returns how many actions that took.
        """


@mypyc_attr(allow_interpreted_subclasses=True)
class Game(ABC):
    """The rules of one game. A `ruleset` argument is a name, a custom ruleset, or None."""

    def __init__(
        self,
        id: str,
        name: str,
        rulesets: tuple[str, ...],
        variants: tuple[str, ...] = (),
        seats: int = 2,
        base: str | None = None,
    ) -> None:
        self.id = id
        self.name = name
        #: How many play. Seats are numbered from 0.
        self.seats = seats
        #: Whether it has ratings, queues and tournaments, which all set one player against one.
        self.ranked = seats == 2
        #: The id of the game whose rulesets, sheets and house bots it uses: mostly its own.
        self.base = base or id
        #: The built-in rulesets' names, `standard` first.
        self.rulesets = rulesets
        #: The changes that can be laid on any ruleset, as in `standard+overtime`.
        self.variants = variants

    def opponents(self, seat: object) -> list[int]:
        """The seats that play against this one. A game with teams leaves out its partners."""
        own = read_int(seat, "seat", 0, self.seats - 1)
        return [other for other in range(self.seats) if other != own]

    def result_on_leaving(self, seat: object, reason: str) -> Json:
        """The result when that seat resigns, runs out of time or forfeits."""
        return {"winners": self.opponents(seat), "reason": reason}

    def new(self, seed: object = None, ruleset: object = None) -> State:
        """A game at its first decision. The seed is text or an integer; None draws one."""
        return self.start(seed, ruleset)[0]

    @abstractmethod
    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        """As `new`, with the events of the set-up."""

    @abstractmethod
    def load(self, state: object) -> State:
        """The state that this JSON describes."""

    @abstractmethod
    def sample(self, view: object, seed: object = None) -> State:
        """A state that fits the view, with its hidden cards dealt at random."""

    @abstractmethod
    def ruleset(self, ruleset: object = None) -> Json:
        """The ruleset in full, with each card's `text`."""

    @abstractmethod
    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        """The ruleset as views and records hold it: its full name, or a custom one whole."""

    @abstractmethod
    def read_action(self, action: object, field: str) -> Json:
        """The action in its listed form. Only its shape is checked, which tells of no state."""

    @abstractmethod
    def ends_decision(self, action: Json) -> bool:
        """Whether this well-formed action is the last of its decision."""

    @abstractmethod
    def event_for(self, event: Json, seat: object) -> Json:
        """The event as that seat may see it. An event's `text` never names a hidden card."""

    @abstractmethod
    def schemas(self) -> dict[str, Json]:
        """Self-contained JSON Schemas of this game's `Action`, `Event`, `View` and `State`.

        `Ruleset` is what `ruleset` returns, and `CustomRuleset` is the object that it takes.
        """
