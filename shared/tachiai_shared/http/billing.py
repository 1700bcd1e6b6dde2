"""Charges each request and stream to the budget, whatever its route does."""

import errno
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, Final, ParamSpec, Protocol, TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tachiai_shared.http.addresses import client_address
from tachiai_shared.http.allowance import Payer
from tachiai_shared.http.budget import REQUEST_BYTES, STEP, Budget
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.processor_time import count_by_greenlet, take_seconds

#: Where the app finds the request's `Bill`.
BILL_KEY: Final = "tachiai.bill"

#: Less time and fewer bytes than these are charged later, together, since a charge has a cost.
_SMALL_SECONDS, _SMALL_BYTES = STEP, 4096

_bill: ContextVar["Bill | None"] = ContextVar("bill", default=None)

Given = ParamSpec("Given")
Outcome = TypeVar("Outcome")


class Connection(Protocol):
    """What the server's worker offers as `gunicorn.socket`."""

    def has_hung_up(self) -> bool: ...
    def close_after_answer(self) -> None: ...


class Billing:
    """WSGI middleware."""

    def __init__(self, app: WSGIApplication, budget: Budget) -> None:
        self._app, self._budget = app, budget
        count_by_greenlet()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connection = environ.get("gunicorn.socket")
        if connection is None:
            take_seconds()  # Under gunicorn this is the time that parsing the request took.
        address = client_address(environ.get("REMOTE_ADDR", ""))
        bill = environ[BILL_KEY] = Bill(self._budget, address, connection)
        answer = _Answer(bill, start_response)
        try:
            answer.parts = bill.run(self._app, environ, answer.start)
        except BaseException:
            bill.close()
            raise
        return answer


class Bill:
    """What one request has used. Nobody pays until it is admitted, or given a sponsor."""

    def __init__(self, budget: Budget, address: str, connection: Connection | None = None) -> None:
        self._budget, self.address, self._connection = budget, address, connection
        #: Pays for a request that the server makes of itself, which never waits.
        self.sponsor: Payer | None = None
        self._payer: Payer | None = None
        #: The memory that it holds, and how much of that the budget knows of.
        self._held = self._held_known = 0
        #: Counted, and not charged yet.
        self._seconds, self._size = 0.0, 0
        #: The processor time since its turn came, and None while it has no turn.
        self._in_turn: float | None = None

    def another(self) -> "Bill":
        """Returns a new bill at the same address, for work on a socket."""
        return Bill(self._budget, self.address)

    def lasting(self, route: str, account: str, holds: int) -> "Bill":
        """Returns another, admitted and holding so much memory, which the caller must close."""
        bill = self.another()
        try:
            bill.admit(route, account, holds)
        except Problem:
            bill.close()
            raise
        return bill

    def admit(self, route: str, account: str | None = None, holds: int = REQUEST_BYTES) -> None:
        """Waits for the payer's turn. This and the other methods that wait may raise a 429."""
        self._payer = Payer(self.address, account or self.address, route)
        self.hold(holds)
        self.pace()

    def pass_to(self, account: str) -> None:
        """Makes another account pay from now on, and for the memory that is held."""
        self.hold(-(held := self._held))
        self._payer = self._payer and self._payer._replace(client=account)
        self.hold(held)

    def receive(self, size: int) -> None:
        """Charges a part of the request's body, which stays in memory."""
        self.hold(size)
        self.count(size)
        self.pace()

    def pace(self) -> None:
        """Waits until the payer is within its share of the loop."""
        budget, payer = self._budget, self._payer
        if payer is None or not budget.enforced:
            return
        self.count()
        is_spent = budget.held.is_spent(payer)
        if not is_spent and budget.goes_at_once(payer):
            self._in_turn = 0
            return
        self.settle()
        self._in_turn = None
        if is_spent:
            if self._connection:
                self._connection.close_after_answer()
            detail = (
                "You have too many requests or streams open, or too large ones. Close some, and "
                "follow all your matches on `/v1/me/events`."
            )
            raise Problem("rate_limited", detail, limit="open_requests")
        with budget.turn(budget.loop, payer, self.has_hung_up):
            self._in_turn = 0

    def heavy_turn(self) -> AbstractContextManager[None]:
        """Lets one job of each address at a time into the side process's queue."""
        self.settle()
        if self._payer is None or not self._budget.enforced:
            return nullcontext()
        return self._budget.turn(self._budget.heavy, self._payer, self.has_hung_up)

    def charge_heavy(self, seconds: float) -> None:
        if payer := self._payer or self.sponsor:
            self._budget.charge_heavy(payer, seconds)

    def count(self, size: int = 0) -> None:
        """Notes so many bytes, and the processor time so far. Unless they are few, it settles."""
        self._take(size)
        if self._seconds > _SMALL_SECONDS or self._size > _SMALL_BYTES:
            self._charge()

    def settle(self, size: int = 0) -> None:
        """Charges so many bytes, and all that it has used so far."""
        self._take(size)
        self._charge()

    def hold(self, size: int) -> None:
        self._held += size
        if self._payer and (change := self._held - self._held % _SMALL_BYTES - self._held_known):
            self._held_known += change
            self._budget.held.add(self._payer, change)

    def close(self) -> None:
        self.settle()
        self.hold(-self._held)

    def run(
        self, work: Callable[Given, Outcome], *args: Given.args, **named: Given.kwargs
    ) -> Outcome:
        """Calls `work` with this as the current bill."""
        token = _bill.set(self)
        try:
            return work(*args, **named)
        finally:
            _bill.reset(token)

    def _take(self, size: int) -> None:
        seconds = take_seconds()
        self._seconds += seconds
        self._size += size
        if self._in_turn is not None:
            self._in_turn += seconds

    def _charge(self) -> None:
        if payer := self._payer or self.sponsor:
            self._budget.charge(payer, self._seconds, self._size, self._in_turn or 0)
            self._seconds, self._size = 0.0, 0

    def has_hung_up(self) -> bool:
        return self._connection is not None and self._connection.has_hung_up()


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
        while (part := bill.run(next, parts, None)) is not None:
            bill.count(len(part))
            bill.hold(len(part))
            yield part
            bill.hold(-len(part))
            if self._is_stream:
                bill.settle()
                time.sleep(STEP)  # Writing seldom blocks, so nobody else would get a turn.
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


def has_hung_up() -> bool:
    """Returns whether the client of the current request has closed its connection."""
    bill = _bill.get()
    return bill is not None and bill.has_hung_up()
