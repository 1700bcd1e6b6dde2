"""The one interface in which games meet servers, bots and the lab.

A game must write only the abstract methods. It is not compiled, so that plain Python can extend it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import deepcopy
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Final, NoReturn

import orjson

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import GameError, InvalidInput
from tachiai_shared.games.reading import chosen_seed, read_choice, read_int, shown

Json = dict[str, Any]

#: The most actions in one match.
MAX_ACTIONS: Final = 5000
#: The size of one action, for a game that leaves `read_action` as it is.
MAX_ACTION_BYTES: Final = 1024

#: The parts that a game may bring. Each of these has a plain default.
PARTS_WITH_DEFAULTS: Final = (
    "greedy",
    "steady",
    "master",
    "evaluator",
    "measure",
    "words",
    "terminal",
    "page",
)
#: These have no default, and the text is what a game without one is said to lack.
PARTS_WITHOUT_DEFAULTS: Final = {
    "sheets": "card list, so it has no sheet",
    "printing": "cards to print",
    "balance": "rules that a balance search can change",
    "encoding": "encoding for learning",
}


class _Required:
    """Marks a member that a game may give as a property, an attribute or a dataclass's field."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, state: object, owner: type) -> NoReturn:
        raise AttributeError(f"{owner.__name__} has no `{self._name}`.")


class State(ABC):
    """Everything about one game in progress, hidden cards included. It changes in place."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def to_move(self) -> int | None:
            """The seat that decides next; None once there is a result."""

        @property
        def result(self) -> Json | None:
            """None, or `{"winners": [seats], "reason": ...}`. A draw has no winners."""

    else:
        to_move, result = _Required(), _Required()

    @abstractmethod
    def legal_actions(self) -> list[Json]:
        """What `to_move` may do, in an order that follows from its view alone."""

    @abstractmethod
    def apply(self, action: Any) -> list[Json]:
        """Takes the action and returns its events, hidden fields included.

        Raises `IllegalAction` and changes nothing if the rules refuse it. What is no action of
        this game at all has the rule `malformed_action`.
        """

    @abstractmethod
    def view(self, seat: Any) -> Json:
        """What that seat may know, with `game` and `seat`. None is a spectator."""

    @abstractmethod
    def to_json(self) -> Json:
        """The state as `Game.load` reads it."""

    def copy(self) -> "State":
        """Returns a state that shares nothing changeable with this one."""
        return deepcopy(self)

    def playout(self, rng: Rng) -> int:
        """Plays random legal actions to the end, and returns how many that took."""
        for count in range(MAX_ACTIONS + 1):
            if self.result is not None:
                return count
            actions = self.legal_actions()
            self.apply(actions[rng.below(len(actions))])
        raise RuntimeError(f"Random play did not end within {MAX_ACTIONS} actions.")


class Game(ABC):
    """The rules of one game. A `ruleset` argument is a name, a custom ruleset, or None."""

    #: Whether every method reads its own arguments as untrusted, and raises only `InvalidInput`
    #: and `IllegalAction`. The registry wraps any other game in `GuardedGame`, which does so.
    checks_input: ClassVar[bool] = False

    def __init__(
        self,
        id: str,
        name: str,
        rulesets: tuple[str, ...] = ("standard",),
        variants: tuple[str, ...] = (),
        seats: int = 2,
        base: str | None = None,
        *,
        ratings: Mapping[str, int] | None = None,
        parts: Mapping[str, object] | None = None,
    ) -> None:
        self.id = id
        self.name = name
        #: How many play. Seats are numbered from 0.
        self.seats = seats
        #: Whether it has ratings, queues and tournaments, which all set one player against one.
        self.ranked = seats == 2
        #: The id of the game whose rulesets it uses: mostly its own.
        self.base = base or id
        #: The built-in rulesets' names, `standard` first.
        self.rulesets = tuple(rulesets)
        #: The changes that can be laid on any ruleset, as in `standard+overtime`.
        self.variants = tuple(variants)
        #: The house bots' fixed ratings, by name. A match against a bot without one is unrated.
        self.ratings = dict(ratings or {})
        #: Its optional parts, by name. Text such as `package.module:name` is imported at first use.
        self.parts = dict(parts or {})

    @abstractmethod
    def start(self, seed: Any = None, ruleset: Any = None) -> tuple[State, list[Json]]:
        """Returns the state at the first decision, and the events of the set-up."""

    @abstractmethod
    def load(self, state: Any) -> State:
        """Returns the state that this JSON describes."""

    @abstractmethod
    def sample(self, view: Any, seed: Any = None) -> State:
        """Returns a state that fits the view, with its hidden cards dealt at random."""

    def new(self, seed: object = None, ruleset: object = None) -> State:
        """As `start`, without the events. The seed is text or an integer; None draws one."""
        return self.start(chosen_seed(seed), self.ruleset_reference(ruleset))[0]

    def part(self, name: str) -> Any:
        """Returns one of the optional parts, or None. Raises `GameError` if it fails to load."""
        found = self.parts.get(name)
        if not isinstance(found, str):
            return found
        try:
            return resolve_name(found)
        except Exception as error:
            raise GameError(self.id, f"loading its part {name!r}", error) from error

    def required_part(self, name: str) -> Any:
        """Returns a part that has no default. Raises `InvalidInput` if the game lacks it."""
        if name not in self.parts:
            raise InvalidInput("game", f"{self.name} has no {PARTS_WITHOUT_DEFAULTS[name]}.")
        return self.part(name)

    def opponents(self, seat: object) -> list[int]:
        """The seats that play against this one. A game with teams leaves out its partners."""
        own = read_int(seat, "seat", 0, self.seats - 1)
        return [other for other in range(self.seats) if other != own]

    def result_on_leaving(self, seat: object, reason: str) -> Json:
        """The result when that seat resigns, runs out of time or forfeits."""
        return {"winners": self.opponents(seat), "reason": reason}

    def ruleset(self, ruleset: object = None) -> Json:
        """The ruleset in full, with each card's `text`."""
        return {"game": self.id, "name": self.ruleset_reference(ruleset)}

    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        """The ruleset as views and records hold it: its full name, or a custom one whole."""
        if isinstance(ruleset, dict) and ruleset == {"game": self.id, "name": ruleset.get("name")}:
            ruleset = ruleset["name"]
        if isinstance(ruleset, dict):
            raise InvalidInput("ruleset", f"{self.name} takes no custom ruleset.")
        return read_choice(
            self.rulesets[0] if ruleset is None else ruleset, "ruleset", self.rulesets
        )

    def prepared_ruleset(self, source: bytes) -> object:
        """Reads a custom ruleset's JSON once. The result can stand for it in a state to `load`."""
        return orjson.loads(source)

    def read_action(self, action: object, field: str) -> Json:
        """The action in its listed form. Only its shape is checked, which tells of no state."""
        if not isinstance(action, dict):
            raise InvalidInput(field, f"Must be an object, not {shown(action)}.")
        try:
            size = len(orjson.dumps(action))
        except TypeError:
            raise InvalidInput(field, "Must hold only JSON values.") from None
        if size > MAX_ACTION_BYTES:
            raise InvalidInput(field, f"Must be at most {MAX_ACTION_BYTES} bytes of JSON.")
        return action

    def ends_decision(self, action: Json) -> bool:
        """Whether this well-formed action is the last of its decision."""
        return True

    def event_for(self, event: Json, seat: object) -> Json:
        """The event as that seat may see it: only the event's own seat gets its `private`."""
        if "private" not in event or (seat is not None and seat == event["seat"]):
            return event
        return {key: value for key, value in event.items() if key != "private"}

    def schemas(self) -> dict[str, Json]:
        """Self-contained JSON Schemas of this game's `Action`, `Event`, `View` and `State`.

        `Ruleset` is what `ruleset` returns, and `CustomRuleset` is the object that it takes.
        """
        text, seat = {"type": "string"}, {"type": ["integer", "null"]}
        game = {"type": "string", "enum": [self.id]}
        return {
            "Action": _open_object(),
            "Event": _open_object(type=text, seat=seat, text=text),
            "View": _open_object(game=game, seat=seat),
            "State": _open_object(),
            "Ruleset": _open_object(game=game, name=text),
            "CustomRuleset": _open_object(game=game, name=text),
        }


def _open_object(**fields: Mapping[str, object]) -> Json:
    known = {"properties": fields, "required": list(fields)} if fields else {}
    return {"type": "object", **known, "additionalProperties": True}
