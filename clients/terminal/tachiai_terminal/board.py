"""What the terminal needs of each game, and the decision that a person is putting together."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import RenderableType
from rich.text import Text

from tachiai import Game, Json
from tachiai_shared.games.referee import check
from tachiai_terminal.text import plain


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
        """You and ada."""
        return " and ".join(map(self.who, sorted(seats, key=lambda seat: seat != self.own)))

    def side_does(self, seat: int, verb: str) -> str:
        """As `does`, with the seat's partner: You and ada win."""
        side = self.side_of(seat)
        return self.does(seat, verb) if len(side) == 1 else f"{self.all_of(side)} {verb}"

    def who(self, seat: int) -> str:
        return "You" if seat == self.own else plain(self.names[seat])

    def whose(self, seat: int) -> str:
        return "your" if seat == self.own else f"{self.who(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        """The seat and a regular verb that agrees with it: You parry, ada parries."""
        if seat != self.own:
            ending = "es" if verb.endswith(("s", "sh", "y")) and not verb.endswith("ay") else "s"
            verb = (verb.replace("rry", "rri")) + ending
        return f"{self.who(seat)} {verb}"


class Board(ABC):
    """One game in a terminal. All text goes out as `Text`, in which nothing is markup."""

    #: The rules in brief, and what to type.
    help: str

    def __init__(self, ruleset: Json, cast: Cast) -> None:
        self.ruleset = ruleset
        self.cast = cast

    @abstractmethod
    def show(self, draft: Draft) -> RenderableType:
        """The position, and what may be done in it."""

    @abstractmethod
    def read(self, line: str, draft: Draft) -> None:
        """Add what the line asks for to the draft, or raise `NotUnderstood`."""

    @abstractmethod
    def tell(self, event: Json) -> Text | None:
        """The event as a line of the story; None leaves it out."""
