"""The `{game}` that every path of the rules API names."""

from typing import Final

from tachiai_shared.games import Game, Json
from tachiai_shared.games.reading import shown, suggestion
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem

GAME_PART: Final[dict[str, Json]] = {"game": {"type": "string", "enum": list(GAMES)}}


def game_named(id: str) -> Game:
    if id not in GAMES:
        raise Problem("not_found", f"There is no game {shown(id)}. {suggestion(id, GAMES)}")
    return GAMES[id]
