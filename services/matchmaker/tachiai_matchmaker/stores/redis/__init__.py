"""What is live: each store wraps a few Lua scripts in typed methods."""

from dataclasses import dataclass


class Refused(Exception):
    """A script declined to start something: for a quota, `shut_out` or `link_closed`."""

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
    #: Bytes of custom rulesets in the open challenges and tables that others have sent to it.
    received_bytes: int = 0


@dataclass(frozen=True)
class Holder:
    #: A player's id, or the hash of an address.
    who: str
    most: int


@dataclass(frozen=True)
class Room:
    """What a match or a challenge holds of the quota of stored bytes, and of whose."""

    size: int
    #: The account, and then its address.
    holders: list[Holder]
    #: Such a room fits a full address, if its account holds no other.
    is_built_in: bool = False
