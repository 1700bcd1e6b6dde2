"""The games. They import no framework, and read no file but their words."""

from tachiai_shared.games.errors import IllegalAction, InvalidInput
from tachiai_shared.games.interface import Game, Json, State

__all__ = ["Game", "IllegalAction", "InvalidInput", "Json", "State"]
