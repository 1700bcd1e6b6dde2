"""Reads `--game` and `--ruleset` for the commands that may play on a server."""

from tachiai import Game, Json
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_shared.games.registry import GAMES

GAME_HELP = "The game's id: {}, or another that the server has.".format(", ".join(GAMES))


def ruleset_option(game: Game, argument: str | None) -> str | Json | None:
    """A game that is not installed here takes only a name, which the server checks."""
    return read_ruleset(game, argument) if argument is not None and game.id in GAMES else argument
