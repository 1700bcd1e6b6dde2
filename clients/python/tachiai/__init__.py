"""Play tachiai's games from Python, offline or on a server."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from tachiai.bots import Bot, Choice, Context, playouts_from
from tachiai.errors import ApiError
from tachiai_shared.games import Game, GameError, IllegalAction, InvalidInput, Json, State
from tachiai_shared.games.chance import shuffle

if TYPE_CHECKING:
    from tachiai.client import Client
    from tachiai.rl.encoding import Encoding
    from tachiai.rl.environment import Environment

__all__ = [
    "ApiError",
    "Client",
    "Context",
    "Game",
    "GameError",
    "IllegalAction",
    "InvalidInput",
    "Json",
    "State",
    "encoding",
    "env",
    "game",
    "house_bot",
    "playouts_from",
    "shuffle",
]


def game(id: str) -> Game:
    """The rules of an installed game, the very ones that a server runs."""
    from tachiai_shared.games.registry import find_game

    return find_game(id)


def house_bot(name: str, game: str) -> Callable[..., Choice]:
    """A house bot for that game's id: `choose(view, legal_actions, context=None)`."""
    from tachiai_lab.seats.house import house_bot
    from tachiai_shared.games.reading import read_choice
    from tachiai_shared.games.registry import find_game
    from tachiai_shared.house import HOUSE_BOTS

    bot = house_bot(read_choice(name, "name", tuple(HOUSE_BOTS)), find_game(game).id)
    return partial(_with_any_context, bot)


def encoding(game: str, ruleset: str | Json | None = None) -> "Encoding":
    """How `env` turns that game's views into numbers, and numbers into actions."""
    from tachiai_shared.games.registry import find_game

    rules = find_game(game)
    made: Encoding = rules.required_part("encoding")(rules, ruleset)
    return made


def env(
    game: str, ruleset: str | Json | None = None, *, render_mode: str | None = None
) -> "Environment":
    """That game as a PettingZoo AEC environment. It needs the extra `rl`."""
    # First, since the extra would not help a game that has no encoding.
    made = encoding(game, ruleset)
    try:
        from tachiai.rl.environment import Environment
    except ModuleNotFoundError as missing:
        advice = "Install tachiai with its extra: pip install '.[rl]' in its folder."
        raise ModuleNotFoundError(f"tachiai.env needs {missing.name}. {advice}") from missing
    return Environment(made, render_mode)


def _with_any_context(
    bot: Bot, view: Json, legal_actions: list[Json], context: Context | None = None
) -> Choice:
    return bot(view, legal_actions, context or Context(Random(), play_out=playouts_from(view)))


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # httpx takes longer to import than all the rest, and offline bots never need it.
        if name == "Client":
            from tachiai.client import Client

            return Client
        raise AttributeError(f"module 'tachiai' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
