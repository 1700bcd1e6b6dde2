"""kombu's Redis transport, made to connect as our own client does and to follow a new primary."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty
from typing import Any, Final

from kombu.transport import redis as kombu_redis
from redis import exceptions

#: Redis answers each BRPOP within a second, with a task or without.
_POLL_OVERDUE: Final = 2.0
#: The priority that each poll in turn prefers, or a busy worker would starve the lower ones.
_PREFERRED: Final = (0, 0, 0, 3, 0, 0, 0, 6)

_Channel: Any = kombu_redis.Channel
_Transport: Any = kombu_redis.Transport


class Channel(_Channel):  # type: ignore[misc]
    """Takes its address from the transport option `pool_options`, and not from the URL."""

    from_transport_options = (*_Channel.from_transport_options, "pool_options")
    _polled_at = 0.0
    _polls = 0

    def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
        options = dict(self.pool_options)
        # kombu derives the class that it uses from this one.
        self.connection_class = options.pop("connection_class", _Channel.connection_class)
        own = super()._connparams(asynchronous)
        return {"connection_class": own["connection_class"], "db": 0, **options}

    @contextmanager
    def conn_or_acquire(self, client: Any = None) -> Iterator[Any]:
        try:
            with super().conn_or_acquire(client) as acquired:
                yield acquired
        except exceptions.ReadOnlyError:
            self.pool.disconnect()  # Only a new connection would reach the new primary.
            raise

    def priority(self, n: int) -> int:
        """Ours are among kombu's steps, whose order its own rounding would depend on."""
        return n

    def _brpop_start(self, timeout: float | None = None) -> None:
        preferred = _PREFERRED[self._polls % len(_PREFERRED)]
        self._polls += 1
        # After that priority come the next higher ones.
        self.priority_steps = sorted(
            _Channel.priority_steps, key=lambda step: (step > preferred, abs(step - preferred))
        )
        self._polled_at = time.monotonic()
        super()._brpop_start(timeout)

    def read_overdue_poll(self) -> None:
        """Raises `TimeoutError` if Redis has gone silent. kombu would wait for it for ever."""
        if self._in_poll and time.monotonic() - self._polled_at > _POLL_OVERDUE:
            with suppress(Empty):
                self._brpop_read()


class Transport(_Transport):  # type: ignore[misc]
    Channel = Channel

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        super().register_with_event_loop(connection, loop)
        loop.call_repeatedly(1, self._read_overdue_polls)

    def _read_overdue_polls(self) -> None:
        for channel in self.channels:
            channel.read_overdue_poll()
