"""The `{game}` that every path of the rules API names."""

from typing import Final

from tachiai_shared.games import Game, Json
from tachiai_shared.games.reading import shown, suggestion
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem

GAME_PART: Final[dict[str, Json]] = {"game": {"type": "string", "enum": list(GAMES)}}


def game_named(id: str) -> Game:
    if id not in GAMES:
        if id in GAMES.failures:
            # The error's own text may name the server's files, so only the operator is shown it.
            detail = f"The game {id} is installed, but failed to load. Tell the server's operator."
            raise Problem("not_found", detail)
        raise Problem("not_found", f"There is no game {shown(id)}. {suggestion(id, GAMES)}")
    return GAMES[id]
