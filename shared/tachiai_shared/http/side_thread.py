"""Runs long computing beside gevent's loop, which would otherwise serve nobody until it ends."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Final, TypeVar

from gevent.monkey import is_module_patched
from gevent.threadpool import ThreadPool

Outcome = TypeVar("Outcome")

#: The loop gives the interpreter up at every read and write, and waits this long to get it back.
_SWITCH_SECONDS: Final = 0.0005


def run_aside(compute: Callable[[], Outcome]) -> Outcome:
    """One at a time, so that many such requests cost no more memory or delay than one."""
    if not is_module_patched("socket"):
        return compute()

    def caught() -> Outcome | Exception:
        try:
            return compute()
        except Exception as error:  # gevent would print it.
            return error

    outcome = _thread().apply(caught)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def _thread() -> ThreadPool:
    sys.setswitchinterval(_SWITCH_SECONDS)
    return ThreadPool(1)
