"""Runs long computing beside gevent's loop, which would otherwise serve nobody until it ends."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from typing import Final, TypeVar

from gevent.monkey import is_module_patched
from gevent.threadpool import ThreadPool

from tachiai_shared.http.billing import current_bill
from tachiai_shared.http.processor_time import take_seconds

Outcome = TypeVar("Outcome")

#: The loop gives the interpreter up at every read and write, and waits this long to get it back.
_SWITCH_SECONDS: Final = 0.0001


def run_aside(compute: Callable[[], Outcome]) -> Outcome:
    """Runs one job at a time, so that many cost no more memory or delay than one.

    A request's job waits for its turn, which may raise a 429, and is charged as heavy work.
    """

    def timed() -> tuple[Outcome | Exception, float]:
        take_seconds()
        try:
            return compute(), take_seconds()
        except Exception as error:  # gevent would print it.
            return error, take_seconds()

    bill = current_bill()
    with bill.heavy_turn() if bill else nullcontext():
        outcome: Outcome | Exception
        outcome, seconds = _thread().apply(timed) if is_module_patched("socket") else timed()
        if bill:
            bill.charge_heavy(seconds)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def _thread() -> ThreadPool:
    sys.setswitchinterval(_SWITCH_SECONDS)
    return ThreadPool(1)
