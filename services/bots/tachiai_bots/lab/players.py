"""Whoever takes a seat in the lab, and the ways in which a bot can fail there."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from tachiai.bots import Context
from tachiai_bots.strategies import house_bot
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


class Player(Protocol):
    def begin(self, seed: str) -> None:
        """A new game. The seed is for the bot's own chance, and tells nothing of the deal."""

    def choose(self, view: Json, legal_actions: list[Json], spent: float) -> object:
        """The bot's answer, unchecked. It has already spent these seconds on this decision."""

    def forget(self) -> None:
        """Lose all memory of the games so far, since their deals may come again."""


#: Gives the player for a bot's name and a game's id. A bot that plays itself has sides 0 and 1.
Seating = Callable[[str, str, int], Player]


class HousePlayer:
    """A house bot, called directly. It has no clock, so it plays alike on any machine."""

    def __init__(self, name: str, game: str) -> None:
        self._bot = house_bot(read_choice(name, "bot", tuple(HOUSE_BOTS)), game)
        self._context = Context(Random(0))

    def begin(self, seed: str) -> None:
        self._context = Context(Random(seed))

    def choose(self, view: Json, legal_actions: list[Json], spent: float) -> object:
        return self._bot(view, legal_actions, self._context)

    def forget(self) -> None:
        """House bots keep nothing between calls."""


def house_only(bot: str, game: str, side: int) -> Player:
    return HousePlayer(bot, game)
