"""The games. They import no framework and do no I/O."""

from tachiai_shared.games.errors import IllegalAction, InvalidInput
from tachiai_shared.games.interface import Game, Json, State

__all__ = ["Game", "IllegalAction", "InvalidInput", "Json", "State"]
