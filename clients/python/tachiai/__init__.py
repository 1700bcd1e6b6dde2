"""Play tachiai's games from Python, offline or on a server."""

from typing import TYPE_CHECKING

from tachiai.bots import Context
from tachiai.errors import ApiError
from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json, State

if TYPE_CHECKING:
    from tachiai.client import Client

__all__ = [
    "ApiError",
    "Client",
    "Context",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Json",
    "State",
    "game",
]


def game(id: str) -> Game:
    """The rules of `face-to-face` or `sumo`, the very ones that a server runs."""
    from tachiai_shared.games.registry import find_game

    return find_game(id)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # httpx takes longer to import than all the rest, and offline bots never need it.
        if name == "Client":
            from tachiai.client import Client

            return Client
        raise AttributeError(f"module 'tachiai' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
