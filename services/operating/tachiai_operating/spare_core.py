"""Keeps simulations and hosted bots off one core while matches are being played.

A low priority is not enough: with a simulation on every core, each step of a move waits for the end
of one's time slice, and moves take twice as long. Linux's idle policy avoids that, but on a busy
machine it could starve a worker that holds SQLite's write lock.
"""

import contextlib
import os
import time
from pathlib import Path
from typing import Final

import psutil

from tachiai_operating.part import Part

#: Seconds after the last move until the worker has every core again.
QUIET_AFTER: Final = 30


class SpareCore:
    """The server touches `last_move`. This does nothing with one core, or outside Linux."""

    def __init__(self, worker: Part, last_move: Path) -> None:
        self._worker, self._file = worker, last_move
        self._file.touch()
        self._seen = self._file.stat().st_mtime_ns
        self._quiet_at = 0.0
        self._cores = sorted(os.sched_getaffinity(0)) if psutil.LINUX else []
        self._applied = worker.pid, self._cores

    def adjust(self) -> None:
        if len(self._cores) < 2:
            return
        with contextlib.suppress(OSError, psutil.Error):  # The worker may be restarting.
            if (changed := self._file.stat().st_mtime_ns) != self._seen:
                self._seen, self._quiet_at = changed, time.monotonic() + QUIET_AFTER
            is_sparing = time.monotonic() < self._quiet_at
            pid, cores = wanted = self._worker.pid, self._cores[is_sparing:]
            if wanted != self._applied and self._worker.status is None:
                # The pool's later processes inherit this from the main one.
                os.sched_setaffinity(pid, cores)
                for child in psutil.Process(pid).children(recursive=True):
                    os.sched_setaffinity(child.pid, cores)
                self._applied = wanted
