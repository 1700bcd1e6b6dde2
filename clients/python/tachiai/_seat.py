"""What a client keeps for its bot during one match."""

from collections.abc import Callable
from numbers import Integral
from random import Random

from tachiai.bots import Context
from tachiai_shared.games import Json

#: Returns a match's events whose `seq` is past `after`.
FetchEvents = Callable[[str, int | None], list[Json]]


class Seat:
    def __init__(self, fetch: FetchEvents, id: str, seed: str | int | None) -> None:
        self._fetch, self._id = fetch, id
        self._rng = Random(int(seed) if isinstance(seed, Integral) else seed)
        self._events: list[Json] = []

    def context(self, match: Json, seconds_left: float) -> Context:
        """The events cost a request, so they are fetched only if the bot reads them."""
        return Context(self._rng, seconds_left, lambda: self._until(match["version"]), self._id)

    def _until(self, version: int) -> list[Json]:
        if not self._events or self._events[-1]["version"] < version:
            self._events += self._fetch(self._id, self._events[-1]["seq"] if self._events else None)
        return [event for event in self._events if event["version"] <= version]
