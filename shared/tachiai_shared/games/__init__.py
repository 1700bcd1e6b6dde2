"""The games' interface and registry, and what every game gets from them."""

from tachiai_shared.games.errors import GameError, IllegalAction, InvalidInput
from tachiai_shared.games.interface import Game, Json, State

__all__ = ["Game", "GameError", "IllegalAction", "InvalidInput", "Json", "State"]
