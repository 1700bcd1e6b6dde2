"""Finds what a playtest measures in a game."""

from tachiai_lab.playtest.measure import Measure
from tachiai_lab.playtest.plain_measure import plain_measure
from tachiai_shared.games.registry import GAMES


def measure_of(game: str) -> type[Measure]:
    own: type[Measure] | None = GAMES[game].part("measure")
    return own or plain_measure(GAMES[game])
