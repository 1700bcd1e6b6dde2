"""Rate limits, counted in each process.

They are kept in memory because the rules API has no Redis, and because in the matchmaker a count
in Redis would add a write with fsync to every request.
"""

import time
from collections.abc import Callable, Hashable
from typing import Final

from tachiai_shared.http.problems import Problem

REQUESTS_A_SECOND: Final = 500
BURST: Final = 5000
#: What a second of computing costs, in requests: one client gets a quarter of a process at most.
REQUESTS_A_COMPUTED_SECOND: Final = 2000
_SWEEP_SECONDS: Final = 60


class RateLimiter:
    """A leaky bucket for each client, stored as the time at which it will be empty."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._empty_at: dict[Hashable, float] = {}
        self._sweep_at = now() + _SWEEP_SECONDS

    def admit(self, client: Hashable) -> None:
        now = self._now()
        if now >= self._sweep_at:
            self._empty_at = {key: at for key, at in self._empty_at.items() if at > now}
            self._sweep_at = now + _SWEEP_SECONDS
        excess = self._empty_at.get(client, now) - now - BURST / REQUESTS_A_SECOND
        if excess >= 0:
            detail = (
                f"Too many requests, or too costly ones: the limit is {REQUESTS_A_SECOND} a second."
                " Wait as `Retry-After` says, and use `?wait=` in place of polling."
            )
            raise Problem("rate_limited", detail, retry_after=excess)
        self._add(client, 1)

    def charge(self, client: Hashable, computed_seconds: float) -> None:
        """Count an admitted request for what it cost, if that is more than one request's worth."""
        self._add(client, max(0.0, computed_seconds * REQUESTS_A_COMPUTED_SECOND - 1))

    def _add(self, client: Hashable, requests: float) -> None:
        start = max(self._empty_at.get(client, 0.0), self._now())
        self._empty_at[client] = start + requests / REQUESTS_A_SECOND
