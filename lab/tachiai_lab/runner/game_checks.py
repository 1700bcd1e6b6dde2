"""Which games the lab can play, and how a failure in an outside game's parts is put down to it."""

from collections.abc import Callable
from typing import TypeVar

from tachiai_shared.games import Game, GameError, InvalidInput
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.registry import GAMES

Value = TypeVar("Value")


def has_alternating_sides(game: Game) -> bool:
    """Whether the even seats play against as many odd ones."""
    seats = range(game.seats)
    return game.seats % 2 == 0 and _sides(game) == {frozenset(seats[::2]), frozenset(seats[1::2])}


def require_partners_on_one_side(game: Game) -> None:
    """The lab gives one bot the even seats and another the odd ones, which must be opponents."""
    odd = set(range(1, game.seats, 2))
    if not all(odd <= set(game.opponents(seat)) for seat in range(0, game.seats, 2)):
        message = f"The lab sets even seats against odd ones, but in {game.name} some are partners."
        raise InvalidInput("game", message)


def require_two_sides(game: Game) -> None:
    """A review takes each side's chance of winning to be the rest of the other's."""
    if len(_sides(game)) != 2:
        raise InvalidInput("game", f"A review needs two sides, and {game.name} has more.")


def blaming(game: str, work: Callable[[], Value], *allowed: type[Exception]) -> Value:
    """Returns what `work` does. Raises `GameError` if the game is no longer installed.

    The lab calls an outside game's bots, measure and words unguarded, so for such a game every
    exception but the `allowed` becomes a `GameError` too.
    """
    if (found := GAMES.get(game)) is None:
        raise GameError(game, "loading", GAMES.failures.get(game, "It is not installed."))
    if isinstance(found, GuardedGame):
        return found.run("running in the lab", work, *allowed)
    return work()


def _sides(game: Game) -> set[frozenset[int]]:
    return {frozenset(game.opponents(seat)) for seat in range(game.seats)}
