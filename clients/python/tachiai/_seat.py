"""A player's seat in one match on a server, for a bot or a person."""

from collections.abc import Callable
from functools import partial
from numbers import Integral
from random import Random

from tachiai._api import Api
from tachiai.bots import Choice, Context, playouts_from
from tachiai.errors import GAME_FAILED, OVERTAKEN, ApiError
from tachiai_shared.games import Json


class Seat:
    """`fetch` is called as `Client.events` is."""

    def __init__(
        self, fetch: Callable[..., list[Json]], id: str, seed: str | int | None = None
    ) -> None:
        self._fetch, self._id = fetch, id
        self._rng = Random(int(seed) if isinstance(seed, Integral) else seed)
        self._events: list[Json] = []

    def context(self, match: Json, seconds_left: float) -> Context:
        """The events cost a request, so they are fetched only if the bot reads them."""
        events = partial(self.events, match["version"])
        return Context(self._rng, seconds_left, events, self._id, playouts_from(match["view"]))

    def events(self, version: int) -> list[Json]:
        """Returns the events up to that version, so that they never run ahead of the view."""
        last = self._events[-1] if self._events else None
        if last is None or last["version"] < version:
            self._events += self._fetch(self._id, after=last and last["seq"])
        return [event for event in self._events if event["version"] <= version]


def act_or_catch_up(client: Api, match: Json, choice: Choice) -> Json:
    """Returns the match after the choice, or as it is now if it had moved on without it."""
    try:
        return client.act(match, choice)
    except ApiError as error:
        if error.code not in (*OVERTAKEN, GAME_FAILED):
            raise
        latest = client.match(match["id"])
        # A game's failure aborts its match. If it has not, the same choice would fail for ever.
        if error.code == GAME_FAILED and latest["status"] == "live":
            raise
        return latest
