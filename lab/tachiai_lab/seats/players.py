"""Whoever takes a seat in the lab, and the ways in which a bot can fail there."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Protocol

from tachiai.bots import Context
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_choice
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


@dataclass(slots=True)
class Question:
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


class Player(Protocol):
    def begin(self, seed: str) -> None:
        """A new game. The seed is for the bot's own chance, and tells nothing of the deal."""

    def choose(self, question: Question) -> object:
        """The bot's answer, unchecked."""

    def forget(self) -> None:
        """Lose all memory of the games so far, and end any process that the bot has started."""


#: Gives the player for a bot's name, a game's id and a seat. Two seats never share a memory.
Seating = Callable[[str, str, int], Player]


class HousePlayer:
    """A house bot, called directly. It has no clock, so it plays alike on any machine."""

    def __init__(self, name: str, game: str) -> None:
        self._bot = house_bot(read_choice(name, "bot", tuple(HOUSE_BOTS)), game)
        self._context = Context(Random(0))

    def begin(self, seed: str) -> None:
        self._context = Context(Random(seed))

    def choose(self, question: Question) -> object:
        started = perf_counter()
        choice = self._bot(question.view, question.legal_actions, self._context)
        question.spent += perf_counter() - started
        return choice

    def forget(self) -> None:
        """House bots keep nothing between calls."""


def house_only(bot: str, game: str, seat: int) -> Player:
    return HousePlayer(bot, game)
