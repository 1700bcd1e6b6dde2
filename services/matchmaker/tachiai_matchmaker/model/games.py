"""The game of a stored match, which may have been uninstalled since, and its stored state."""

from functools import cache

import orjson

from tachiai_shared.games import Game, State
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.registry import GAMES, installed


def house_rating(game: str, bot: str) -> int | None:
    """Returns None if matches against that house bot are unrated."""
    return GAMES[game].ratings.get(bot) if game in GAMES and GAMES[game].ranked else None


@cache
def are_opposed(game: str, seat: int, other: int) -> bool:
    """Lists must not fail for one game, so a game that cannot say counts as having no teams."""
    try:
        return other in installed(game).opponents(seat)
    except GameError:
        return other != seat


def shares_ruleset(game: Game) -> bool:
    """Whether a state's or a view's `ruleset` is known to be the match's, so is stored only once.

    The fields of a guarded game mean whatever its author likes.
    """
    return not isinstance(game, GuardedGame)


def stored_state(game: Game, state: State, is_custom: bool) -> bytes:
    fields = state.to_json()
    if is_custom and shares_ruleset(game) and "ruleset" in fields:
        fields = fields | {"ruleset": None}
    return orjson.dumps(fields)
