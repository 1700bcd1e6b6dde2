"""How time and memory are shared out: between addresses, their clients, and each client's routes.

Whoever has used the most is stopped first. So more accounts bring an address only their own small
parts, more routes bring nothing, and nothing that they do stops a neighbour who uses little.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from typing import Final, NamedTuple

#: Past this many debtors, an address gets no more: their own parts shrink. So that thousands cost
#: no more either, debts are repaid more rarely in proportion, and a load comes from a sample.
_MANY: Final = 50
#: Debts are repaid this often, and those of a quiet address are looked at once a minute.
_REPAY_SECONDS: Final = 0.02
_SWEEP_SECONDS: Final = 60
#: A payer that holds less than this part of the memory may take its address to twice its amount.
_MODEST: Final = 1 / 100


class Payer(NamedTuple):
    address: str
    #: An account's id, or the address again when there is no token.
    client: str
    route: str


@dataclass(slots=True)
class _Ledger:
    repaid_at: float
    #: By client, and then by route.
    debts: dict[str, dict[str, float]] = field(default_factory=dict)


class TimeAllowance:
    """Use is a debt. An address repays `rate` seconds a second, evenly among its debtors.

    Each of them has its `own` burst and rate besides, since a class needs more than a household.
    """

    def __init__(
        self,
        burst: float,
        rate: float,
        now: Callable[[], float] = time.monotonic,
        own: tuple[float, float] = (0, 0),
    ) -> None:
        self._burst, self._rate, self._now = burst, rate, now
        self._own_burst, self._own_rate = own
        self._ledgers: dict[str, _Ledger] = {}
        #: A client's debts stay at one address until they are repaid, wherever it calls from.
        self._homes: dict[str, str] = {}
        self._sweep_at = now() + _SWEEP_SECONDS

    def add(self, payer: Payer, seconds: float) -> None:
        if (now := self._now()) >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._ledgers = {at: it for at, it in self._ledgers.items() if self._repay(it).debts}
        address = self._homes.get(payer.client, payer.address)
        ledger = self._repay(self._ledgers.setdefault(address, _Ledger(now)))
        self._homes[payer.client] = address
        own = ledger.debts.setdefault(payer.client, {})
        own[payer.route] = own.get(payer.route, 0) + seconds

    def wait(self, payer: Payer) -> float:
        """Returns about how long it is until the payer is within its share."""
        return max(0, self.load(payer) - 1) * self._burst / self._rate

    def load(self, payer: Payer) -> float:
        """Returns the part of the common burst in use. No debt counts for more than the payer's."""
        if (address := self._homes.get(payer.client)) is None:
            return 0
        debts = self._repay(self._ledgers[address]).debts
        routes = debts.get(payer.client, {})
        own = sum(min(debt, routes.get(payer.route, 0)) for debt in routes.values())
        if own <= (free := self._own_burst * _MANY / max(_MANY, len(debts))):
            return 0
        sample = list(islice(debts.values(), 0, None, ceil(len(debts) / _MANY)))
        owed = sum(max(0, min(sum(other.values()), own) - free) for other in sample)
        return max(own - free, owed * len(debts) / len(sample)) / self._burst

    def rank(self, payer: Payer) -> float:
        """Returns what the account owes. With no token it is the route's, since many may call."""
        address = self._homes.get(payer.client)
        routes = {} if address is None else self._ledgers[address].debts[payer.client]
        return routes.get(payer.route, 0) if payer.client == payer.address else sum(routes.values())

    def _repay(self, ledger: _Ledger) -> _Ledger:
        now = self._now()
        interval = _REPAY_SECONDS * max(1, len(ledger.debts) / _MANY)
        if (elapsed := now - ledger.repaid_at) >= interval:
            ledger.repaid_at = now
            totals = {client: sum(routes.values()) for client, routes in ledger.debts.items()}
            rate = self._rate + self._own_rate * min(_MANY, len(totals))
            for client, paid in _evenly(elapsed * rate, totals):
                routes = ledger.debts.pop(client)
                if paid < totals[client]:
                    left = ((route, routes[route] - part) for route, part in _evenly(paid, routes))
                    ledger.debts[client] = {route: debt for route, debt in left if debt > 0}
                else:
                    self._homes.pop(client, None)
        return ledger


def _evenly(amount: float, debts: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    """Gives each debtor the same part of the amount, or all that it owes if that is less."""
    for rank, debtor in enumerate(sorted(debts, key=debts.__getitem__)):
        part = min(debts[debtor], amount / (len(debts) - rank))
        amount -= part
        yield debtor, part


class MemoryAllowance:
    """A payer may hold twice as much as its address has left."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._held: Counter[Hashable] = Counter()

    def add(self, payer: Payer, size: int) -> None:
        for key in (payer.address, payer[:2], payer):
            self._held[key] += size
            if not self._held[key]:
                del self._held[key]

    def of_client(self, payer: Payer) -> int:
        return self._held[payer[:2]]

    def is_spent(self, payer: Payer) -> bool:
        own = self._held[payer]
        most = 2 * self._most if own < self._most * _MODEST else self._most
        return own > 2 * (most - self._held[payer.address])
