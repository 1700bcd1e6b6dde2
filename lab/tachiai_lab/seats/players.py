"""Whoever takes a seat in the lab, and the ways in which a bot can fail there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from time import perf_counter
from typing import Protocol

from tachiai.bots import Context
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games import Game, Json
from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.referee import sides
from tachiai_shared.house import HOUSE_BOTS


class Fault(Exception):
    """Costs a bot the game. `kind` is `raised`, `overran`, `exited` or `illegal_action`."""

    def __init__(self, kind: str, detail: str, traceback: str | None = None) -> None:
        super().__init__(kind, detail, traceback)
        self.kind = kind
        self.detail = detail
        self.traceback = traceback

    def __str__(self) -> str:
        return self.detail

    def to_json(self) -> Json:
        return {"kind": self.kind, "detail": self.detail, "traceback": self.traceback}


@dataclass(slots=True)
class Prompt:
    """What a player is asked, and all that it may know."""

    view: Json
    legal_actions: list[Json]
    #: Returns all the events that the seat has seen in this game.
    events: Callable[[], list[Json]]
    #: The same throughout one game.
    match: str
    #: The seconds on a server's clock, which only the server enforces. With None, the player's
    #: own limit holds.
    clock: float | None = None
    #: The seconds that this decision has taken so far. The player adds its own.
    spent: float = 0.0


class Contestant(Protocol):
    def begin(self, seed: str) -> None:
        """A new game. The seed is for the bot's own chance, and tells nothing of the deal."""

    def choose(self, prompt: Prompt) -> object:
        """The bot's answer, unchecked."""

    def forget(self) -> None:
        """Lose all memory of the games so far, and end any process that the bot has started."""


#: Gives the player for a bot's name, a game's id and a number. Two numbers never share a memory.
Seating = Callable[[str, str, int], Contestant]


class HousePlayer:
    """A house bot, called directly. It has no clock, so it plays alike on any machine."""

    def __init__(self, name: str, game: str) -> None:
        self.bot = house_bot(read_choice(name, "bot", tuple(HOUSE_BOTS)), game)
        self._context = Context(Random(0))

    def begin(self, seed: str) -> None:
        self._context = Context(Random(seed))

    def choose(self, prompt: Prompt) -> object:
        started = perf_counter()
        choice = self.bot(prompt.view, prompt.legal_actions, self._context)
        prompt.spent += perf_counter() - started
        return choice

    def forget(self) -> None:
        """House bots keep nothing between calls."""


@cache
def sides_of(game: Game) -> tuple[int, ...]:
    """Returns each seat's side, 0 or 1, since the lab sets two bots against each other.

    A game of more than two sides has its even seats set against its odd ones.
    """
    first, *others = sides(game)
    if len(others) > 1:
        return tuple(seat % 2 for seat in range(game.seats))
    return tuple(int(seat not in first) for seat in range(game.seats))


class Lineup:
    """Two bots at one table. In leg 0 the first has side 0, and in leg 1 it has side 1."""

    def __init__(self, game: Game, bots: Sequence[str], seating: Seating, leg: int = 0) -> None:
        #: By seat: which of the two bots has it, that bot's name, and its player.
        self.places = [side ^ leg for side in sides_of(game)]
        self.bots = [bots[place] for place in self.places]
        # Both legs ask for the same players, so that the second starts no more processes.
        self.players = [
            seating(bots[place], game.id, 2 * self.places[:seat].count(place) + place)
            for seat, place in enumerate(self.places)
        ]

    def forget(self) -> None:
        for player in self.players:
            player.forget()


def house_only(bot: str, game: str, seat: int) -> Contestant:
    return HousePlayer(bot, game)
