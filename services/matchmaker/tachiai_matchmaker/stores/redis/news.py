"""One Redis connection in each process, subscribed to the ids that its clients wait on.

A message says at most what changed. Whoever is woken reads for itself, so a lost one loses nothing.
"""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Final, TypeVar

from redis import exceptions

from tachiai_matchmaker.stores.redis.data_format import ROLL_CALL
from tachiai_matchmaker.stores.redis.scripts import Store, key
from tachiai_shared.http.billing import pace
from tachiai_shared.storage.redis import UNAVAILABLE, Client

Found = TypeVar("Found")

#: Well within a ticket's life, since its owner's reading renews it.
READ_AGAIN_AFTER: Final = 15.0
#: The subject of a bell that may have missed messages.
ANYTHING: Final = ""
#: The subject for a player one of whose matches has changed, but does not wait for it.
OPPONENT_TO_MOVE: Final = "moved"

_PING_AFTER: Final = 2.0
#: A client that polls is back within this time, and its id then stays subscribed.
_SWEEP_EVERY: Final = 0.5
_CONFIRMED_WITHIN: Final = 0.2
_BY_ID: Final = key("news", "")


class Bell(threading.Event):
    """Set on news of one id."""

    def __init__(self) -> None:
        super().__init__()
        self._subjects: list[str] = []

    def ring(self, subject: str) -> None:
        if subject not in self._subjects:
            self._subjects.append(subject)
        self.set()

    def take(self) -> list[str]:
        """Clear it, which must be done before each reading. Returns the news' subjects."""
        self.clear()
        subjects, self._subjects = self._subjects, []
        return subjects


class News(Store):
    def __init__(self, redis: Client, stopping: threading.Event) -> None:
        super().__init__(redis)
        self._stopping = stopping
        self._lock = threading.Lock()
        #: Every subscribed id. One that has no bells is in `_idle`, until the next sweep.
        self._bells: dict[str, set[Bell]] = {}
        self._idle: set[str] = set()
        self._subscription: Any = None

    @contextlib.contextmanager
    def bell(self, id: str) -> Iterator[Bell]:
        bell = Bell()
        with self._lock:
            is_new = id not in self._bells
            self._bells.setdefault(id, set()).add(bell)
            self._idle.discard(id)
            is_asked = is_new and self._send("subscribe", [id])
        try:
            if is_asked:
                # The confirmation rings it. Reading before that would mean reading twice.
                bell.wait(_CONFIRMED_WITHIN)
            yield bell
        finally:
            with self._lock:
                self._bells[id].remove(bell)
                if not self._bells[id]:
                    self._idle.add(id)

    def wait(
        self, id: str, seconds: float, read: Callable[[], Found], is_news: Callable[[Found], bool]
    ) -> Found:
        """What `read` gives once that is news, the time is up or this process is stopping."""
        if not seconds:
            return read()
        deadline = time.monotonic() + seconds
        with self.bell(id) as bell:
            while True:
                bell.take()
                found = read()
                left = deadline - time.monotonic()
                if is_news(found) or left <= 0 or self._stopping.is_set():
                    return found
                del found  # Thousands may be waiting.
                bell.wait(min(left, READ_AGAIN_AFTER))
                pace()

    def listen(self) -> None:
        """Pass news on until this process stops or Redis fails."""
        self._sweep()
        with self._redis.pubsub() as subscription:
            subscription.subscribe(*ROLL_CALL)
            try:
                with self._lock:
                    self._subscription = subscription
                    self._send("subscribe", list(self._bells))
                self._receive(subscription)
            finally:
                with self._lock:
                    self._subscription = None

    def announce(self, id: str) -> None:
        """Wake whoever waits on that id, in any process."""
        self._run("announce", id)

    def ring_all(self) -> None:
        for id in list(self._bells):
            self._ring(id, ANYTHING)

    def _receive(self, subscription: Any) -> None:
        heard_at = swept_at = time.monotonic()
        pinged = False
        while not self._stopping.is_set():
            message, now = subscription.get_message(timeout=_SWEEP_EVERY), time.monotonic()
            if message is not None:
                heard_at, pinged = now, False
                self._pass_on(message)
            elif now - heard_at > _PING_AFTER:
                if pinged:
                    raise exceptions.TimeoutError("The subscription has gone silent.")
                with self._lock:
                    subscription.ping()
                heard_at, pinged = now, True
            if now - swept_at > _SWEEP_EVERY:
                swept_at = now
                self._sweep()

    def _pass_on(self, message: Any) -> None:
        if message["type"] not in ("message", "subscribe"):
            return
        channel = message["channel"].decode()
        # Whatever was announced before a subscription has been missed.
        subject = message["data"].decode() if message["type"] == "message" else ANYTHING
        self._ring(channel.removeprefix(_BY_ID), subject)

    def _sweep(self) -> None:
        with self._lock:
            idle, self._idle = list(self._idle), set()
            for id in idle:
                del self._bells[id]
            self._send("unsubscribe", idle)

    def _send(self, command: str, ids: list[str]) -> bool:
        """Call this with the lock. If it fails, so does `listen`, which then subscribes to all."""
        if ids and self._subscription is not None:
            with contextlib.suppress(*UNAVAILABLE):
                getattr(self._subscription, command)(*(_BY_ID + id for id in ids))
                return True
        return False

    def _ring(self, id: str, subject: str) -> None:
        for bell in list(self._bells.get(id, ())):
            bell.ring(subject)
