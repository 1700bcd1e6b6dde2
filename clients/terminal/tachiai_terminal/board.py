"""What the terminal needs of each game, and the decision that a person is putting together."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text

from tachiai import Game, Json
from tachiai_shared.games.referee import check
from tachiai_terminal.text import in_words, plain, spaced


class NotUnderstood(Exception):
    """What was typed cannot be done. The message says what would work."""


class Draft:
    """A decision so far. Nothing is sent until it is complete, so it can be taken back."""

    def __init__(self, game: Game, view: Json) -> None:
        self._game, self._start = game, view
        self.actions: list[Json] = []
        self.view: Json = view
        self.legal_actions: list[Json] = []
        self.complete = False
        self.become([])

    def add(self, action: Json) -> None:
        self.become([*self.actions, action])

    def become(self, actions: list[Json]) -> None:
        answer = check(self._game, self._start, actions)
        if not answer["legal"]:
            raise NotUnderstood(answer["detail"])
        self.actions, self.complete = actions, answer["complete"]
        self.view, self.legal_actions = answer["view"] or self.view, answer["legal_actions"]


@dataclass(frozen=True)
class Cast:
    """How to speak of the seats. `own` is the reader's, or None in a replay."""

    names: tuple[str, ...]
    own: int | None = None
    #: The seats that win together, seat 0's first.
    sides: tuple[tuple[int, ...], ...] = ((0,), (1,))

    def side_of(self, seat: int) -> tuple[int, ...]:
        return next(side for side in self.sides if seat in side)

    def all_of(self, seats: Iterable[int]) -> str:
        """Returns a list such as "You, ada and bob"."""
        *others, last = map(self.who, sorted(seats, key=lambda seat: seat != self.own))
        return f"{', '.join(others)} and {last}" if others else last

    def all_do(self, seats: Sequence[int], verb: str) -> str:
        """As `does`, for one seat or several: You and ada win."""
        return self.does(seats[0], verb) if len(seats) == 1 else f"{self.all_of(seats)} {verb}"

    def side_does(self, seat: int, verb: str) -> str:
        return self.all_do(self.side_of(seat), verb)

    def who(self, seat: int) -> str:
        return "You" if seat == self.own else plain(self.names[seat])

    def whose(self, seat: int) -> str:
        return "your" if seat == self.own else f"{self.who(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        """Returns the seat and a regular verb that agrees with it: You parry, ada parries."""
        if seat != self.own:
            ending = "es" if verb.endswith(("s", "sh", "y")) and not verb.endswith("ay") else "s"
            verb = (verb.replace("rry", "rri")) + ending
        return f"{self.who(seat)} {verb}"


class Board(ABC):
    """One game in a terminal. All text goes out as `Text`, in which nothing is markup."""

    #: The rules in brief, and what to type.
    help: str
    help_topic: ClassVar[str] = "rules"
    #: The game's own reasons for a result, in words. `{loser}` stands for those who lost.
    reasons: ClassVar[dict[str, str]] = {}
    #: ASCII for the board's other characters, for a terminal whose encoding lacks them.
    stand_ins: ClassVar[dict[str, str]] = {}

    def __init__(self, ruleset: Json, cast: Cast) -> None:
        self.ruleset = ruleset
        self.cast = cast

    def legend(self) -> str:
        """Returns a line to go under the heading, if the story needs one."""
        return ""

    def draft(self, game: Game, match: Json) -> Draft:
        """Begins the decision of the seat that is to move in this match."""
        return Draft(game, match["view"])

    def describe(self, actions: list[Json]) -> str:
        """Returns the actions of one decision in a few words, as a review names them."""
        return "; ".join(map(_action_in_words, actions))

    @abstractmethod
    def show(self, draft: Draft) -> RenderableType:
        """Returns the position, and what may be done in it."""

    @abstractmethod
    def read(self, line: str, draft: Draft) -> None:
        """Adds what the line asks for to the draft, or raises `NotUnderstood`."""

    @abstractmethod
    def tell(self, event: Json) -> Text | None:
        """Returns the event as a line of the story, or None to leave it out."""


def _action_in_words(action: Json) -> str:
    if not isinstance(action.get("type"), str):
        return in_words(action)
    rest = {key: value for key, value in action.items() if key != "type"}
    return spaced(action["type"]) + (f": {in_words(rest)}" if rest else "")
