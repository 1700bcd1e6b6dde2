"""What a playtest measures. Each game has a module here, named like it, with its `MEASURE`."""

from importlib import import_module

from tachiai_bots.lab.measures.measure import Measure


def measure_of(game: str) -> type[Measure]:
    measure: type[Measure] = import_module(f"{__name__}.{game.replace('-', '_')}").MEASURE
    return measure
