"""One Redis connection in each process, subscribed to the ids that its clients wait on.

A message names what changed, or carries a whole move. Messages are lost only when the connection
breaks, and everybody is then woken to read for itself.
"""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Final, TypeVar

from redis import exceptions

from tachiai_matchmaker.stores.redis.data_format import ROLL_CALL
from tachiai_matchmaker.stores.redis.moves import Move, read_move
from tachiai_matchmaker.stores.redis.scripts import Store, key
from tachiai_shared.http.billing import pace
from tachiai_shared.storage.redis import UNAVAILABLE, Client

Found = TypeVar("Found")

#: Well within a ticket's life, since its owner's reading renews it.
READ_AGAIN_AFTER: Final = 15.0
#: The subject of a bell that may have missed messages.
ANYTHING: Final = ""
#: The subject for a change to `/v1/me` that is no event, such as a move that leaves the opponent
#: to move again, or a new rank in a tournament.
NO_EVENT: Final = "moved"
#: The subject for a player one of whose tokens may have ended.
TOKENS: Final = "revoked"

_PING_AFTER: Final = 2.0
#: A client that polls is back within this time, and its id then stays subscribed.
_SWEEP_EVERY: Final = 0.5
_CONFIRMED_WITHIN: Final = 0.2
_BY_ID: Final = key("news", "")
_REVOKED, _PINGS = ROLL_CALL
#: Players share so many counts of revocations. A shared one only costs a needless check.
_EPOCHS: Final = 2**14

#: What has changed, each with the move that did it, if the last news of it carried one.
Subjects = dict[str, Move | None]


class Bell:
    """Collects the news of one id, and calls `wake` with each subject."""

    def __init__(self, wake: Callable[[str], None]) -> None:
        self._wake = wake
        self._subjects: Subjects = {}

    def ring(self, subject: str, move: Move | None = None) -> None:
        self._subjects[subject] = move
        self._wake(subject)

    def take(self) -> Subjects:
        """Clears it, which must be done before each reading. Returns the news' subjects."""
        subjects, self._subjects = self._subjects, {}
        return subjects


class AwaitedBell(Bell):
    """A bell for a request, which has a greenlet of its own to wait in."""

    def __init__(self) -> None:
        self._rung = rung = threading.Event()
        super().__init__(lambda _subject: rung.set())

    def take(self) -> Subjects:
        self._rung.clear()
        return super().take()

    def wait(self, seconds: float) -> None:
        self._rung.wait(seconds)


class News(Store):
    def __init__(self, redis: Client, stopping: threading.Event) -> None:
        super().__init__(redis)
        self._stopping = stopping
        self._lock = threading.Lock()
        #: Every subscribed id. One that has no bells is in `_idle`, until the next sweep.
        self._bells: dict[str, set[Bell]] = {}
        self._idle: set[str] = set()
        #: The version of each subscribed match whose last news was a move.
        self._versions: dict[str, int] = {}
        self._epochs = [0] * _EPOCHS
        self._subscription: Any = None
        #: Whether every revocation from now on will be heard, unless the connection has died.
        self.is_listening = False

    def epoch(self, player_id: str) -> int:
        """Returns a number that changes whenever a token of that player may have been revoked."""
        return self._epochs[hash(player_id) % _EPOCHS]

    def hang(self, id: str, bell: Bell) -> bool:
        """Returns whether this subscribes to the id. Redis's confirmation then rings the bell."""
        with self._lock:
            is_new = id not in self._bells
            self._bells.setdefault(id, set()).add(bell)
            self._idle.discard(id)
            return is_new and self._send("subscribe", [id])

    def take_down(self, id: str, bell: Bell) -> None:
        with self._lock:
            self._bells[id].remove(bell)
            if not self._bells[id]:
                self._idle.add(id)

    @contextlib.contextmanager
    def bell(self, id: str) -> Iterator[AwaitedBell]:
        bell = AwaitedBell()
        is_asked = self.hang(id, bell)
        try:
            if is_asked:
                bell.wait(_CONFIRMED_WITHIN)  # Reading before that would mean reading twice.
            yield bell
        finally:
            self.take_down(id, bell)

    def wait(
        self,
        id: str,
        seconds: float,
        read: Callable[..., Found],
        is_news: Callable[[Found], bool],
        after: int | None = None,
        pause: Callable[[Found], float] | None = None,
    ) -> Found:
        """Returns what `read` gives once that is news, the time is up or this process is stopping.

        `after` is the version of a match that the client has. With it, nothing is read while the
        match is known not to have moved on, and `read` is given the move that woke it.
        `pause` tells from what was read how many seconds may pass before it is read again.
        """
        if not seconds:
            return read()
        deadline, longest = time.monotonic() + seconds, READ_AGAIN_AFTER
        with self.bell(id) as bell:
            is_quiet = after is not None and self._versions.get(id, after + 1) <= after
            while True:
                subjects = bell.take()
                move = None if ANYTHING in subjects else subjects.get(id)
                left = deadline - time.monotonic()
                is_due = left <= 0 or self._stopping.is_set()
                if move and after is not None:
                    is_quiet = move.version <= after
                if is_due or not is_quiet or ANYTHING in subjects:
                    found = read(move) if move and after is not None and not is_due else read()
                    if is_news(found) or is_due:
                        return found
                    longest = pause(found) if pause else longest
                    del found  # Thousands may be waiting.
                is_quiet = False
                bell.wait(min(deadline - time.monotonic(), longest))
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
                    self._subscription, self.is_listening = None, False
                    self._versions.clear()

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
                # By another connection, so a subscription on a replaced primary hears nothing.
                self._redis.publish(_PINGS, "")
                heard_at, pinged = now, True
            if now - swept_at > _SWEEP_EVERY:
                swept_at = now
                self._sweep()

    def _pass_on(self, message: Any) -> None:
        if message["type"] not in ("message", "subscribe"):
            return
        # Whatever was announced before a subscription has been missed.
        channel, data = message["channel"].decode(), message["data"]
        data = data if message["type"] == "message" else b""
        id = channel.removeprefix(_BY_ID)
        if channel == _REVOKED and data:
            self._epochs[hash(player_id := data.decode()) % _EPOCHS] += 1
            self._ring(player_id, TOKENS)
        elif channel == _REVOKED:
            self._epochs, self.is_listening = [epoch + 1 for epoch in self._epochs], True
        elif b" " in data:
            move = read_move(data)
            if id == move.match_id and id in self._bells:
                self._versions[id] = move.version
            self._ring(id, move.match_id, move)
        else:
            self._versions.pop(id, None)
            self._ring(id, data.decode())

    def _sweep(self) -> None:
        with self._lock:
            idle, self._idle = list(self._idle), set()
            for id in idle:
                del self._bells[id]
                self._versions.pop(id, None)
            self._send("unsubscribe", idle)

    def _send(self, command: str, ids: list[str]) -> bool:
        """Call this with the lock. If it fails, so does `listen`, which then subscribes to all."""
        if ids and self._subscription is not None:
            with contextlib.suppress(*UNAVAILABLE):
                getattr(self._subscription, command)(*(_BY_ID + id for id in ids))
                return True
        return False

    def _ring(self, id: str, subject: str, move: Move | None = None) -> None:
        for bell in list(self._bells.get(id, ())):
            bell.ring(subject, move)
