"""Tells the operator of the games that failed to load. All else runs without them."""

import sys

from tachiai_shared.games.registry import GAMES
from tachiai_shared.logs import get_logger


def log_failed_games() -> None:
    for game, cause in GAMES.failures.items():
        get_logger().error("game_not_loaded", game=game, cause=cause)


def print_failed_games() -> None:
    for cause in GAMES.failures.values():
        print(f"Left out: {cause}", file=sys.stderr)
