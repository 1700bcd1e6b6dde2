"""Rate limits, counted in each process.

They are kept in memory because the rules API has no Redis, and because in the matchmaker a count
in Redis would add a write with fsync to every request.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Final

from tachiai_shared.http.problems import Problem

REQUESTS_A_SECOND: Final = 500
BURST: Final = 5000
#: A large or costly request counts as several. So one client's bodies hold some 20 MB at most, and
#: its computing takes a quarter of a process.
BYTES_A_REQUEST: Final = 4096
COMPUTED_SECONDS_A_REQUEST: Final = 0.0005
#: A client that sends one request at a time gets only its turn, however quick it is. So a request
#: on the connection of its last one counts this many times less, unless it costs more than this.
IN_TURN_DISCOUNT: Final = 10
#: Requests that are held by `?wait=`. Without this, one client could fill a process's connections.
MOST_WAITING: Final = 400
_SWEEP_SECONDS: Final = 60


class RateLimiter:
    """A leaky bucket for each client, stored as the time at which it will be empty."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._empty_at: dict[Hashable, float] = {}
        self._last_connection: dict[Hashable, str | None] = {}
        self._sweep_at = now() + _SWEEP_SECONDS
        self._waiting: Counter[Hashable] = Counter()

    def admit(self, client: Hashable, size: int = BYTES_A_REQUEST) -> None:
        """Count a request, or so many more bytes of one, unless the client is past its limit."""
        now = self._now()
        if now >= self._sweep_at:
            self._empty_at = {key: at for key, at in self._empty_at.items() if at > now}
            self._last_connection.clear()
            self._sweep_at = now + _SWEEP_SECONDS
        excess = self._empty_at.get(client, now) - now - BURST / REQUESTS_A_SECOND
        if excess >= 0:
            detail = (
                f"Too many requests, or too large ones: the limit is {REQUESTS_A_SECOND} a second."
                " Wait as `Retry-After` says, and use `?wait=` in place of polling."
            )
            raise Problem("rate_limited", detail, retry_after=excess)
        self._add(client, size / BYTES_A_REQUEST)

    def charge(
        self, client: Hashable, connection: str | None, size: int = 0, computed_seconds: float = 0
    ) -> None:
        """Count what an admitted request came to, by its answer's size or its computing."""
        cost = max(1, size / BYTES_A_REQUEST, computed_seconds / COMPUTED_SECONDS_A_REQUEST)
        in_turn = connection is not None and connection == self._last_connection.get(client)
        self._last_connection[client] = connection
        if in_turn and cost <= IN_TURN_DISCOUNT:
            cost /= IN_TURN_DISCOUNT
        self._add(client, cost - 1)

    @contextmanager
    def waiting(self, client: Hashable) -> Iterator[None]:
        """Count a request for as long as it may be held."""
        if self._waiting[client] >= MOST_WAITING:
            detail = f"You have {MOST_WAITING} requests waiting. Follow `/v1/me/events` instead."
            raise Problem("rate_limited", detail, limit="waiting")
        self._waiting[client] += 1
        try:
            yield
        finally:
            self._waiting[client] -= 1
            if not self._waiting[client]:
                del self._waiting[client]

    def _add(self, client: Hashable, requests: float) -> None:
        start = max(self._empty_at.get(client, 0.0), self._now())
        self._empty_at[client] = start + requests / REQUESTS_A_SECOND


class NoLimit(RateLimiter):
    """For `TACHIAI_RATE_LIMITS=off`."""

    @contextmanager
    def waiting(self, client: Hashable) -> Iterator[None]:
        yield

    def _add(self, client: Hashable, requests: float) -> None:
        pass
