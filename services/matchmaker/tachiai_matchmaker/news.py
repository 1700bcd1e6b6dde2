"""One Redis subscription in each process, which wakes the requests that wait.

It carries only ids. Whoever is woken reads for itself, so a lost message loses nothing.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

from redis import Redis, exceptions

from tachiai_matchmaker.scripts import key

Found = TypeVar("Found")

#: Well within a ticket's life, since its owner's reading renews it.
READ_AGAIN_AFTER: Final = 15.0
_PING_AFTER: Final = 2.0


class News:
    def __init__(self, redis: Redis, stopping: threading.Event) -> None:
        self._redis = redis
        self._stopping = stopping
        self._bells: dict[str, set[threading.Event]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def bell(self, id: str) -> Iterator[threading.Event]:
        """An event that is set on news of that id. Clear it before each reading."""
        bell = threading.Event()
        with self._lock:
            self._bells.setdefault(id, set()).add(bell)
        try:
            yield bell
        finally:
            with self._lock:
                self._bells[id].remove(bell)
                if not self._bells[id]:
                    del self._bells[id]

    def wait(
        self, id: str, seconds: float, read: Callable[[], Found], is_news: Callable[[Found], bool]
    ) -> Found:
        """What `read` gives once that is news, the time is up or this process is stopping."""
        if not seconds:
            return read()
        deadline = time.monotonic() + seconds
        with self.bell(id) as bell:
            while True:
                bell.clear()
                found = read()
                left = deadline - time.monotonic()
                if is_news(found) or left <= 0 or self._stopping.is_set():
                    return found
                del found  # Thousands may be waiting.
                bell.wait(min(left, READ_AGAIN_AFTER))

    def listen(self) -> None:
        """Pass news on until this process stops or Redis fails."""
        with self._redis.pubsub() as subscription:  # type: ignore[no-untyped-call]
            subscription.subscribe(key("news"))
            pinged = False
            while not self._stopping.is_set():
                message = subscription.get_message(timeout=_PING_AFTER)
                if message is None and pinged:
                    raise exceptions.TimeoutError("The subscription has gone silent.")
                pinged = message is None
                if pinged:
                    subscription.ping()
                elif message["type"] == "message":
                    self._ring(message["data"].decode().split())
                elif message["type"] == "subscribe":
                    self.ring_all()  # Whatever was announced before now has been missed.

    def ring_all(self) -> None:
        self._ring(list(self._bells))

    def _ring(self, ids: list[str]) -> None:
        with self._lock:
            bells = [bell for id in ids for bell in self._bells.get(id, ())]
        for bell in bells:
            bell.set()
