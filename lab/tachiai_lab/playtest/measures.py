"""Finds what a playtest measures in a game."""

from tachiai_lab.playtest.measure import Measure
from tachiai_shared.games.registry import GAMES


def measure_of(game: str) -> type[Measure]:
    measure: type[Measure] = GAMES[game].part("measure")
    return measure
