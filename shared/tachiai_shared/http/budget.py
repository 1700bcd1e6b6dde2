"""The one budget for processor time, bytes sent and memory, and the waiting that enforces it.

Each process counts for itself: the rules API has no Redis, and in the matchmaker a count there
would add a write with fsync to every request. A client past its share is made to wait rather than
refused, since a waiting request costs nothing and a refused one comes straight back.

So that even a burst leaves gaps for others, an address's requests pass through lines that rest
after work. Modest payers have a line of their own, and so never wait out the rest of the greedy.
"""

import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Final
from weakref import WeakValueDictionary

from prometheus_client import Counter

from tachiai_shared.http.allowance import MemoryAllowance, Payer, TimeAllowance
from tachiai_shared.http.line import Line
from tachiai_shared.http.problems import Problem
from tachiai_shared.recent import Recent

#: An address's seconds at once, and seconds a second: on the loop, and in the side process.
LOOP: Final = (5, 0.25)
HEAVY: Final = (3, 0.1)
#: The same for its hosted bots in the sandbox, and what each owner adds to that.
SANDBOX: Final = (1800, 0.25)
OWN_SANDBOX: Final = (300, 0.005)
#: What each of its clients adds to an address's time on the loop. In all that stays under the half
#: which resting leaves, so the modest cannot keep the others out for good.
OWN: Final = (0.5, 0.004)
#: Sending or receiving this many bytes costs as much as a second on the loop.
BYTES_A_SECOND: Final = 10 * 2**20
#: The memory that an address's open requests may hold, and what each holds besides its bodies.
HELD_BYTES: Final = 80 * 2**20
REQUEST_BYTES: Final = 40 * 2**10
LONGEST_WAIT: Final = 10
#: Once a process has had just one client for so long, its time on the loop costs nobody anything.
ALONE_AFTER: Final = 5
#: A line's next request waits this long for a charge, or all would begin before any cost is known.
STEP: Final = 0.001
#: An address's refusals go this far apart, or a flood would come back all at once, over and over.
_REFUSAL_STEP: Final = 0.02
#: A payer is modest within this part of the common burst, and with so few requests open.
_MODEST_LOAD: Final = 1 / 4
_FEW: Final = 10
#: An address's modest payers may run up so many seconds of rest before they have to take any.
_LEAD: Final = 1
#: The most rest that can be due, since many requests may begin before their cost is known.
_LONGEST_REST: Final = 0.4
_REMEMBERED: Final = 10_000

_CHARGED = Counter("tachiai_budget_seconds", "Charged to clients.", ("route", "allowance"))


class Budget:
    """With `enforced` off, it only counts for `/metrics`."""

    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        self.loop, self.heavy = TimeAllowance(*LOOP, own=OWN), TimeAllowance(*HEAVY)
        self.sandbox = TimeAllowance(*SANDBOX, own=OWN_SANDBOX)
        self.held = MemoryAllowance(HELD_BYTES)
        self._lines: WeakValueDictionary[Hashable, Line] = WeakValueDictionary()
        #: A request that never waits ends before the next begins, and its line must outlast it.
        self._latest_lines: deque[Line] = deque(maxlen=1000)
        self._last_client, self._last_client_since = "", 0.0
        #: Where the latest clients called from.
        self._addresses: Recent[str] = Recent(_REMEMBERED)

    def charge(self, payer: Payer, seconds: float, size: int, in_turn: float = 0) -> None:
        """`in_turn` is all that the work has used since its turn came.

        Work that had no turn causes no rest, or refusals could stop an address for good.
        """
        now, transfer = time.monotonic(), size / BYTES_A_SECOND
        _charged(payer.route, "loop").inc(transfer + seconds)
        if not self.enforced:
            return
        if payer.client != self._last_client:
            self._last_client, self._last_client_since = payer.client, now
            self._addresses.keep(payer.client, payer.address)
        if now - self._last_client_since > ALONE_AFTER:
            seconds = 0
        self.loop.add(payer, transfer + seconds)
        if in_turn:
            self._rest(payer, seconds, in_turn)

    def charge_heavy(self, payer: Payer, seconds: float) -> None:
        _charged(payer.route, "heavy").inc(seconds)
        self.heavy.add(payer, seconds)

    def charge_sandbox(self, payer: Payer, seconds: float) -> None:
        _charged(payer.route, "sandbox").inc(seconds)
        self.sandbox.add(payer, seconds)

    def sponsor(self, account: str, work: str) -> Payer:
        """Returns the payer for work that the server does for an account, which may be away.

        Those that have not called this process lately share an address, under other names, so that
        their own requests are never charged there.
        """
        if address := self._addresses.get(account):
            return Payer(address, account, work)
        return Payer("away", f"away {account}", work)

    def is_spent(self, payer: Payer, allowance: TimeAllowance | None = None) -> bool:
        """By default, of the time on the loop."""
        return self.enforced and (allowance or self.loop).load(payer) > 1

    def goes_at_once(self, payer: Payer) -> bool:
        """Takes the loop's turn, cheaply, for a modest payer whom `turn` would not make wait."""
        line, now = self._lines.get(("modest", payer.address)), time.monotonic()
        if line is None or line.is_busy or max(line.next_at, line.rested_at - _LEAD) > now:
            return False
        if (self.loop, payer) in self._lines or not self._is_modest(payer):
            return False
        line.next_at = now + STEP
        self._latest_lines.append(line)
        return True

    @contextmanager
    def turn(
        self, allowance: TimeAllowance, payer: Payer, has_hung_up: Callable[[], bool]
    ) -> Iterator[None]:
        """Lets a payer's requests go in order, and first the address's client that owes least.

        It may raise a 429.
        """

        def drop_if_gone() -> None:
            if time.monotonic() - started > 10 * STEP and has_hung_up():
                raise _spent(1)

        def refusal(retry_after: float = LONGEST_WAIT) -> Problem:
            line, now = self._line("refusals", payer.address), time.monotonic()
            line.next_at = max(line.next_at, now) + _REFUSAL_STEP
            time.sleep(line.next_at - now)
            return _spent(retry_after)

        started = time.monotonic()
        deadline = started + LONGEST_WAIT
        with self._line(allowance, payer).first(deadline, refusal):
            while seconds := allowance.wait(payer):
                drop_if_gone()
                # Even a refusal waits a little, or a client that ignores it would fill the loop.
                time.sleep(min(seconds + STEP, LONGEST_WAIT / 10))
                if time.monotonic() + (seconds := allowance.wait(payer)) > deadline:
                    raise refusal(seconds)
            line, lead = self._line(allowance, payer.address), 0
            if allowance is self.loop and self._is_modest(payer):
                line, lead = self._line("modest", payer.address), _LEAD
            with line.first(deadline, refusal, allowance.rank(payer)):
                while (early := max(line.next_at, line.rested_at - lead) - time.monotonic()) > 0:
                    if time.monotonic() > deadline:
                        break
                    time.sleep(early)
                else:
                    line.next_at = time.monotonic() + STEP
                    drop_if_gone()
                    self._latest_lines.append(line)
                    yield
                    return
            raise refusal()  # Outside the line, since a refusal waits too.

    def _rest(self, payer: Payer, seconds: float, in_turn: float) -> None:
        if self._is_modest(payer):
            line = self._line("modest", payer.address)
            line.rest(seconds, 1, _LEAD + _LONGEST_REST)
            if common := self._lines.get((self.loop, payer.address)):
                common.rest(seconds, 1, _LONGEST_REST)
        else:
            line = self._line(self.loop, payer.address)
            if in_turn > STEP:  # Less, such as a file of the page, holds nobody up.
                line.rest(seconds, 2, _LONGEST_REST)
        line.next_at = 0

    def _is_modest(self, payer: Payer) -> bool:
        has_few_open = self.held.of_client(payer) <= _FEW * REQUEST_BYTES
        return has_few_open and self.loop.load(payer) <= _MODEST_LOAD

    def _line(self, *key: Hashable) -> Line:
        return self._lines.get(key) or self._lines.setdefault(key, Line())


def _spent(retry_after: float) -> Problem:
    detail = (
        "You are asking for more than your share of the server. Wait as `Retry-After` says, send "
        "fewer requests at once, and use `?wait=` in place of polling."
    )
    return Problem("rate_limited", detail, retry_after=retry_after, limit="budget")


@cache
def _charged(route: str, allowance: str) -> Counter:
    return _CHARGED.labels(route, allowance)
