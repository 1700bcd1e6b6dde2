"""The one budget for processor time, bytes sent and memory, which every request and stream passes.

Each process counts for itself: the rules API has no Redis, and in the matchmaker a count there
would add a write with fsync to every request. A client past its share is made to wait rather than
refused, since a waiting request costs nothing and a refused one comes straight back.
"""

import errno
import threading
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from typing import Any, Final, Protocol
from weakref import WeakValueDictionary
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter

from tachiai_shared.http.addresses import client_address
from tachiai_shared.http.allowance import MemoryAllowance, Payer, TimeAllowance
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.processor_time import count_by_greenlet, take_seconds

#: An address's seconds at once, and seconds a second: on the serving loop, and on the side thread.
LOOP: Final = (5, 0.25)
HEAVY: Final = (5, 0.1)
#: Sending or receiving this many bytes costs as much as a second on the loop.
BYTES_A_SECOND: Final = 10 * 2**20
#: The memory that an address's open requests may hold, and what each holds besides its bodies.
HELD_BYTES: Final = 80 * 2**20
REQUEST_BYTES: Final = 40 * 2**10
LONGEST_WAIT: Final = 10
#: Once a process has had just one client for so long, its time on the loop costs nobody anything.
ALONE_AFTER: Final = 5
#: Where the app finds the request's `Bill`.
BILL_KEY: Final = "tachiai.bill"

#: An address's simultaneous requests start this far apart, so that the first are charged before the
#: rest are admitted.
_STEP: Final = 0.001

_CHARGED = Counter("tachiai_budget_seconds", "Charged to clients.", ("route", "allowance"))
_bill: ContextVar["Bill | None"] = ContextVar("bill", default=None)


class Connection(Protocol):
    """What the server's worker offers as `gunicorn.socket`."""

    def has_hung_up(self) -> bool: ...
    def close_after_answer(self) -> None: ...


class _Line:
    """Requests that go one at a time, in order of arrival."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.next_at = 0.0

    @contextmanager
    def first(self, waiting_since: float) -> Iterator[None]:
        if not self._lock.acquire(timeout=max(0, waiting_since + LONGEST_WAIT - time.monotonic())):
            raise _spent(LONGEST_WAIT)
        try:
            yield
        finally:
            self._lock.release()


class Budget:
    """WSGI middleware. With `enforced` off, it charges but holds nobody back."""

    def __init__(self, app: WSGIApplication, enforced: bool) -> None:
        self._app = app
        self.enforced = enforced
        self.loop = TimeAllowance(*LOOP)
        self.heavy = TimeAllowance(*HEAVY)
        self.held = MemoryAllowance(HELD_BYTES)
        self._lines: WeakValueDictionary[Hashable, _Line] = WeakValueDictionary()
        self._last_client, self._last_client_since = "", 0.0
        count_by_greenlet()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        bill = environ[BILL_KEY] = Bill(self, environ)
        answer = _Answer(bill, start_response)
        try:
            with bill.current():
                answer.parts = self._app(environ, answer.start)
        except BaseException:
            bill.close()
            raise
        return answer

    def charge(self, payer: Payer, seconds: float, size: int) -> None:
        now, transfer = time.monotonic(), size / BYTES_A_SECOND
        if payer.client != self._last_client:
            self._last_client, self._last_client_since = payer.client, now
        is_alone = now - self._last_client_since > ALONE_AFTER
        self.loop.add(payer, transfer if is_alone else transfer + seconds)
        _charged(payer.route, "loop").inc(transfer + seconds)

    def line(self, key: Hashable) -> _Line:
        """A line lasts for as long as some request refers to it."""
        return self._lines.get(key) or self._lines.setdefault(key, _Line())


class Bill:
    """What one request has used. It is charged to nobody until it is admitted."""

    def __init__(self, budget: Budget, environ: WSGIEnvironment) -> None:
        self._budget = budget
        self._connection: Connection | None = environ.get("gunicorn.socket")
        self.address = client_address(environ.get("REMOTE_ADDR", ""))
        self._payer: Payer | None = None
        self._held = 0
        if self._connection is None:
            take_seconds()  # Under gunicorn this is the time that parsing the request took.

    def admit(self, route: str, account: str | None = None) -> None:
        """Waits for the payer's turn. This and the methods that wait may raise a 429."""
        self._payer = Payer(self.address, account or self.address, route)
        self._line = self._budget.line((self._budget.loop, self.address))
        self.hold(REQUEST_BYTES)
        self.pace()

    def receive(self, size: int) -> None:
        """Charges a part of the request's body, which stays in memory."""
        self.hold(size)
        self.settle(size)
        self.pace()

    def pace(self) -> None:
        """Waits until the payer is within its share of the loop."""
        if self._payer is None or not self._budget.enforced:
            return
        self.settle()
        self._require_memory()
        with self._turn(self._budget.loop, self._payer):
            if (early := self._line.next_at - time.monotonic()) > 0:
                time.sleep(early)
            self._line.next_at = time.monotonic() + _STEP

    def heavy_turn(self) -> AbstractContextManager[None]:
        """Lets one job of each address at a time into the side thread's queue."""
        self.settle()
        if self._payer is None or not self._budget.enforced:
            return nullcontext()
        return self._turn(self._budget.heavy, self._payer)

    def charge_heavy(self, seconds: float) -> None:
        if self._payer is not None:
            self._budget.heavy.add(self._payer, seconds)
            _charged(self._payer.route, "heavy").inc(seconds)

    def settle(self, size: int = 0) -> None:
        """Charges so many bytes, and the processor time so far."""
        seconds = take_seconds()
        if self._payer is not None:
            self._budget.charge(self._payer, seconds, size)

    def hold(self, size: int) -> None:
        if self._payer is not None:
            self._held += size
            self._budget.held.add(self._payer, size)

    def close(self) -> None:
        self.settle()
        self.hold(-self._held)

    @contextmanager
    def current(self) -> Iterator[None]:
        token = _bill.set(self)
        try:
            yield
        finally:
            _bill.reset(token)

    @contextmanager
    def _turn(self, allowance: TimeAllowance, payer: Payer) -> Iterator[None]:
        """A payer's requests go in order, and those payers that are within their share in turn."""
        started = time.monotonic()
        with self._budget.line((allowance, payer)).first(started):
            while seconds := allowance.wait(payer):
                self._require_a_listener(started)
                # Even a refusal waits a little, or a client that ignores it would fill the loop.
                time.sleep(min(seconds + _STEP, LONGEST_WAIT / 10))
                if time.monotonic() + (seconds := allowance.wait(payer)) > started + LONGEST_WAIT:
                    raise _spent(seconds)
            with self._budget.line((allowance, payer.address)).first(started):
                self._require_a_listener(started)
                yield

    def _require_a_listener(self, started: float) -> None:
        has_waited = time.monotonic() - started > 10 * _STEP
        if has_waited and self._connection and self._connection.has_hung_up():
            raise _spent(1)

    def _require_memory(self) -> None:
        if self._payer and self._budget.enforced and self._budget.held.is_spent(self._payer):
            if self._connection:
                self._connection.close_after_answer()
            detail = (
                "You have too many requests or streams open, or too large ones. Close some, and "
                "follow all your matches on `/v1/me/events`."
            )
            raise Problem("rate_limited", detail, limit="open_requests")


class _Answer:
    """A WSGI body that is charged part by part, so that a stream pays as it goes."""

    def __init__(self, bill: Bill, start_response: StartResponse) -> None:
        self._bill, self._start_response = bill, start_response
        self._is_stream = False
        self.parts: Iterable[bytes] = ()

    def start(self, status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
        self._is_stream = all(name != "Content-Length" for name, _ in headers)
        return self._start_response(status, headers, error)

    def __iter__(self) -> Iterator[bytes]:
        bill, parts = self._bill, iter(self.parts)
        while True:
            with bill.current():
                if (part := next(parts, None)) is None:
                    return
            bill.settle(len(part))
            bill.hold(len(part))
            yield part
            bill.hold(-len(part))
            if self._is_stream:
                time.sleep(_STEP)  # Writing seldom blocks, so nobody else would get a turn.
                try:
                    bill.pace()
                except Problem:
                    raise BrokenPipeError(errno.EPIPE, "The stream is over its budget.") from None

    def close(self) -> None:
        try:
            if close := getattr(self.parts, "close", None):
                close()
        finally:
            self._bill.close()


def current_bill() -> Bill | None:
    """Returns None in the server's own background work."""
    return _bill.get()


def pace() -> None:
    """Call this when a request or a stream takes up work again. It may wait, or raise a 429."""
    if bill := _bill.get():
        bill.pace()


def _spent(retry_after: float) -> Problem:
    detail = (
        "You are asking for more than your share of the server. Wait as `Retry-After` says, send "
        "fewer requests at once, and use `?wait=` in place of polling."
    )
    return Problem("rate_limited", detail, retry_after=retry_after, limit="budget")


@cache
def _charged(route: str, allowance: str) -> Counter:
    return _CHARGED.labels(route, allowance)
