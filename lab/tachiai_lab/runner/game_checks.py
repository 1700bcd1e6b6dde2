"""Which games a night plays, and how a failure in an outside game's parts is put down to it."""

from collections.abc import Callable
from typing import TypeVar

from tachiai_shared.games import Game
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.referee import sides
from tachiai_shared.games.registry import installed

Value = TypeVar("Value")


def has_alternating_sides(game: Game) -> bool:
    """Whether the even seats play against as many odd ones."""
    seats = tuple(range(game.seats))
    return game.seats % 2 == 0 and sides(game) == (seats[::2], seats[1::2])


def blaming(game: str, work: Callable[[], Value], *allowed: type[Exception]) -> Value:
    """Returns what `work` does. Raises `GameError` if the game is no longer installed.

    The lab calls an outside game's bots, measure and words unguarded, so for such a game every
    exception but the `allowed` becomes a `GameError` too.
    """
    if isinstance(found := installed(game), GuardedGame):
        return found.run("running in the lab", work, *allowed)
    return work()
