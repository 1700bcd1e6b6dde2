"""What a player's run may really use, whatever was estimated, and how its chunks are stopped."""

import threading
import time
from typing import Any, Final

from sqlalchemy import Connection, update

from tachiai_bots.tables import simulations
from tachiai_lab.seats.players import Contestant, house_only

#: Processor seconds on one core.
MAX_SECONDS: Final = 3600
#: Other players' runs wait while a chunk holds a worker.
MAX_CHUNK_SECONDS: Final = 120
#: The size of the chunks' results, which are kept until the report is made.
MAX_RESULT_BYTES: Final = 64 * 2**20


class Stopped(BaseException):
    """The chunk's run has ended, or has used its budget. No game's guard may catch it."""


class Meter:
    """Counts the processor time of one lease, and seats bots that can be stopped."""

    def __init__(self) -> None:
        self._started = self._read_at = time.process_time()
        self.stop = threading.Event()

    def uncharged(self) -> float:
        """The seconds since the last call."""
        before, self._read_at = self._read_at, time.process_time()
        return self._read_at - before

    @property
    def seconds(self) -> float:
        return time.process_time() - self._started

    def seating(self, bot: str, game: str, side: int) -> Contestant:
        return _Stoppable(house_only(bot, game, side), self.stop)


class _Stoppable:
    """Checks for a stop before every game and decision, since one game can last for minutes."""

    def __init__(self, player: Contestant, stop: threading.Event) -> None:
        self._player = player
        self._stop = stop

    def begin(self, *game: Any) -> None:
        self._stop_if_told()
        self._player.begin(*game)

    def choose(self, *question: Any) -> object:
        self._stop_if_told()
        return self._player.choose(*question)

    def forget(self) -> None:
        self._player.forget()

    def _stop_if_told(self) -> None:
        if self._stop.is_set():
            raise Stopped


def charge(
    connection: Connection, id: str, seconds: float, chunk_seconds: float = 0, result_bytes: int = 0
) -> bool:
    """Adds to what the run has used, and returns whether it may go on. The server's own may."""
    run = simulations.c
    used = connection.execute(
        update(simulations)
        .where(run.id == id)
        .values(
            seconds=run.seconds + seconds,
            result_bytes=run.result_bytes + result_bytes,
        )
        .returning(run.owner, run.seconds, run.result_bytes)
    ).first()
    return used is not None and (
        used.owner is None
        or (
            used.seconds < MAX_SECONDS
            and chunk_seconds < MAX_CHUNK_SECONDS
            and used.result_bytes < MAX_RESULT_BYTES
        )
    )
