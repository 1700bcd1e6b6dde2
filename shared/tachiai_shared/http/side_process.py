"""Runs long computing in a second process, so that gevent's loop goes on serving everybody.

A thread would not do: the loop would wait for the interpreter after each read and each write.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar

from tachiai_shared.http import side_jobs
from tachiai_shared.http.billing import current_bill
from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import get_logger

log = get_logger()

Given = ParamSpec("Given")
Outcome = TypeVar("Outcome")


def run_aside(
    compute: Callable[Given, Outcome], *args: Given.args, **named: Given.kwargs
) -> Outcome:
    """The function, its arguments and what it returns or raises must all survive `pickle`.

    A request's job waits for its turn, which may raise a 429, and is charged as heavy work.
    """
    bill = current_bill()
    with bill.heavy_turn() if bill else nullcontext():
        outcome: Outcome
        outcome, error, seconds = _side().run(partial(compute, *args, **named))
        if bill:
            bill.charge_heavy(seconds)
    if error is not None:
        raise error
    return outcome


class _Side:
    """Runs one job at a time, so that many cost no more memory than one. The first starts it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Any = None

    def run(self, job: Callable[[], object]) -> Any:
        """Returns the outcome, the error and the seconds to charge, also if the process is lost."""
        with self._lock:
            message = pickle.dumps(job)
            if self._process is None or self._process.poll() is not None:
                self._restart()
            started = time.monotonic()
            try:
                self._process.stdin.write(message)
                self._process.stdin.flush()
                return pickle.load(self._process.stdout)
            except BaseException as error:
                # Or the next job could get this one's answer.
                self._process.kill()
                status = self._process.wait()
                if not isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                    raise
        log.error("side_process_lost", status=status)
        lost = Problem("unavailable", "The work was cut short. Send the same request again.")
        return None, lost, time.monotonic() - started

    def _restart(self) -> None:
        for pipe in (self._process.stdin, self._process.stdout) if self._process else ():
            with suppress(OSError):
                pipe.close()
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        environment.pop("PROMETHEUS_MULTIPROC_DIR", None)  # It would leave files of counters.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", side_jobs.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            process_group=0,  # Ctrl-C leaves it to finish the jobs of the last requests.
        )


@cache
def _side() -> _Side:
    return _Side()
