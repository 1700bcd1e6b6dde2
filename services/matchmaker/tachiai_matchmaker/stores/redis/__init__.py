"""What is live: each store wraps a few Lua scripts in typed methods."""

from dataclasses import dataclass


class Refused(Exception):
    """A script declined to start something: for a quota, by its name, or for `shut_out`."""

    def __init__(self, reason: str, wait_ms: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.wait_ms = wait_ms


@dataclass(frozen=True)
class Quotas:
    """What one player may have in Redis. 0 is no quota."""

    matches: int = 0
    #: Open challenges. `received` also bounds the tables at which it has a seat.
    sent: int = 0
    received: int = 0
    #: Of custom rulesets: in its live matches and open challenges, and in those of one hour.
    held_bytes: int = 0
    hourly_bytes: int = 0
