"""How one resource is shared out between addresses, and fairly within each.

An address has a fixed amount. A payer may go on while it has used less than a multiple of what its
address has left. So more accounts get no more between them, and those who use the most are stopped
first, which leaves room for their neighbours.
"""

import math
import time
from collections.abc import Callable, Hashable
from typing import Final, NamedTuple

#: A payer that is alone on one route can have two thirds of its address's amount.
_OWN_WEIGHT: Final = 1 / 4
#: What is charged afterwards can take an address past its amount. So that this stops nobody who
#: has used less than this part of it on a route, they may draw on a reserve.
_MODEST: Final = 1 / 40
RESERVE: Final = 1 / 4
_SWEEP_SECONDS: Final = 60
_NEGLIGIBLE: Final = 1e-4


class Payer(NamedTuple):
    address: str
    #: An account's id, or the address again when there is no token.
    client: str
    #: A client's use of one route holds back that route before its others.
    route: str

    @property
    def tallies(self) -> tuple[Hashable, Hashable, Hashable]:
        return self.address, (self.client,), (self.client, self.route)


class Allowance:
    """Use fades by a factor of e in `fade` seconds, so `most / fade` is the steady rate."""

    def __init__(
        self, most: float, fade: float = math.inf, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._fade, self._now = most, fade, now
        #: For each tally, its amount and when that was right.
        self._used: dict[Hashable, tuple[float, float]] = {}
        self._sweep_at = now() + _SWEEP_SECONDS

    def add(self, payer: Payer, amount: float) -> None:
        now = self._now()
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            kept = [key for key in list(self._used) if self._amount(key, now) > _NEGLIGIBLE]
            self._used = {key: self._used[key] for key in kept}
        for key in payer.tallies:
            self._used[key] = (self._amount(key, now) + amount, now)

    def load(self, payer: Payer) -> float:
        """Returns more than 1 if the payer has used up its share."""
        now = self._now()
        address, client, route = (self._amount(key, now) for key in payer.tallies)
        most = self._most * (1 + RESERVE) if route < self._most * _MODEST else self._most
        return (address + (client + route) * _OWN_WEIGHT) / most

    def wait(self, payer: Payer) -> float:
        """Returns the seconds until the payer is within its share, if nobody uses more."""
        load = self.load(payer)
        return self._fade * math.log(load) if load > 1 else 0

    def _amount(self, key: Hashable, now: float) -> float:
        amount, at = self._used.get(key, (0, now))
        return amount * math.exp((at - now) / self._fade)
