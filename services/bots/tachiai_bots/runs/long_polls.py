"""Holds a request until a run has news."""

import threading
import time
from typing import Final
from weakref import WeakValueDictionary

from sqlalchemy import Engine

from tachiai_bots.runs.lifecycle import IS_ACTIVE
from tachiai_bots.runs.queries import find
from tachiai_bots.tables import simulations
from tachiai_shared.http.billing import pace

_POLL_SECONDS: Final = 0.1
#: Answering a follower after every chunk would take a twentieth of the workers' processor.
_PROGRESS_SECONDS: Final = 0.5


class Watchers:
    """Of all the requests that wait on one run, one asks the database and the others sleep."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._stopping = False

    def wait(
        self, id: str, seconds: float, noun: str = "simulation", reader: str | None = None
    ) -> None:
        """Returns when the run's status or progress changes; at once if it has ended."""
        asked_at = time.monotonic()
        is_active, status, done = self._look(id, noun, reader)
        turn = self._turns.setdefault(id, threading.Semaphore())
        if not is_active or not turn.acquire(timeout=seconds):
            return
        try:
            while not self._stopping and (waited := time.monotonic() - asked_at) < seconds:
                _, new_status, new_done = self._look(id, noun, reader)
                if new_status != status or (new_done != done and waited >= _PROGRESS_SECONDS):
                    return
                time.sleep(_POLL_SECONDS)
        finally:
            turn.release()
            pace()

    def stop(self) -> None:
        self._stopping = True

    def _look(self, id: str, noun: str, reader: str | None) -> tuple[object, ...]:
        columns = IS_ACTIVE, simulations.c.status, simulations.c.games_done
        return tuple(find(self._engine, id, *columns, noun=noun, reader=reader))
