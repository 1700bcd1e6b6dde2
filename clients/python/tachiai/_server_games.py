"""Finds a game for a client, which can play one that only its server has installed."""

from typing import NoReturn

from tachiai._connection import Connection
from tachiai.errors import ignoring
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.registry import GAMES, find_game


class ServerGame(Game):
    """A game as the server lists it. It has no rules here, so the server makes all checks."""

    def ruleset(self, ruleset: object = None) -> Json:
        return ruleset if isinstance(ruleset, dict) else {"name": ruleset or self.rulesets[0]}

    def start(self, *_: object, **__: object) -> NoReturn:
        raise InvalidInput("game", f"{self.id} is installed on the server, but not here.")

    load = sample = start


def game_on(server: Connection, id: str) -> Game:
    """Returns the installed game, or else the server's. Raises `InvalidInput` if neither has it."""
    if id and id not in GAMES:
        # A matchmaker that runs alone has no list of games.
        with ignoring("not_found"):
            listed = {game["id"]: game for game in server._items("/v1/games")}
            game = listed[read_choice(id, "game", tuple(listed))]
            return ServerGame(id, game["name"], game["rulesets"], seats=game["seats"])
    return find_game(id)
