"""Counts guesses at secrets that a person types, for all processes together."""

from collections.abc import Sequence
from typing import NamedTuple

from tachiai_matchmaker.stores.redis.scripts import Store


class Tally(NamedTuple):
    """It allows `burst` wrong guesses at once, and then one every so many `seconds`."""

    name: str
    burst: int
    seconds: int


class Guesses(Store):
    def count(self, tallies: Sequence[Tally]) -> float:
        """Returns 0, or if any is full, counts nothing and returns the seconds to wait."""
        return self._add(1, tallies) / 1000

    def take_back(self, tallies: Sequence[Tally]) -> None:
        self._add(-1, tallies)

    def _add(self, count: int, tallies: Sequence[Tally]) -> int:
        flat = [part for it in tallies for part in (it.name, str(it.burst), str(it.seconds * 1000))]
        return int(self._run("guess_count", count, *flat))
