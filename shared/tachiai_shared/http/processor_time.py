"""Counts processor time for each greenlet, which the system counts only for each thread."""

import time
from typing import Any

import greenlet
from gevent.monkey import is_module_patched


def count_by_greenlet() -> None:
    """Call this on the thread of gevent's loop. Without gevent, a request has its own thread."""
    if is_module_patched("socket"):
        greenlet.settrace(_switched)


def take_seconds() -> float:
    """Returns the processor time that this greenlet has used since it last called this."""
    own, now = vars(greenlet.getcurrent()), time.thread_time()
    seconds: float = own.pop("cpu_used", 0) + now - own.get("cpu_since", now)
    own["cpu_since"] = now
    return seconds


def _switched(_event: str, greenlets: tuple[Any, Any]) -> None:
    origin, target = vars(greenlets[0]), vars(greenlets[1])
    now = target["cpu_since"] = time.thread_time()
    origin["cpu_used"] = origin.get("cpu_used", 0) + now - origin.get("cpu_since", now)
