"""The `{game}` that every path of the rules API names."""

from typing import Final

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.registry import GAMES, find_game
from tachiai_shared.http.problems import Problem

GAME_PART: Final[dict[str, Json]] = {"game": {"type": "string", "enum": list(GAMES)}}


def game_named(id: str) -> Game:
    try:
        return find_game(id)
    except InvalidInput as error:
        raise Problem("not_found", f"There is no such game. {error}") from None
