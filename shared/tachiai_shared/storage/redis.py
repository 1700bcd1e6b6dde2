"""A Redis client for services: it answers or fails within two seconds, and never sends twice."""

import logging
import threading
import time
from typing import Any, Final

import redis
from redis import exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from tachiai_shared.settings import SettingError

#: What a call raises while Redis is down, stalled, loading, full or a replica.
UNAVAILABLE: Final = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.OutOfMemoryError,
    exceptions.ReadOnlyError,
)

TIMEOUT: Final = 1.6
_CONNECTIONS: Final = 64
#: Refusals that redis-py has no class for: a full disk, a stuck script, lost replicas.
_REFUSALS: Final = ("MISCONF", "BUSY ", "NOREPLICAS")
_DURABLE: Final = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}

log = logging.getLogger(__name__)


class _Client(redis.Redis):
    """Thousands of greenlets share a few connections, and those in line for one share a stall."""

    def __init__(self, pool: redis.ConnectionPool) -> None:
        super().__init__(connection_pool=pool)
        self._turns = threading.Semaphore(_CONNECTIONS)
        self._timed_out_at = 0.0

    def execute_command(self, *args: Any, **options: Any) -> Any:
        asked_at = time.monotonic()
        with self._turns:
            if self._timed_out_at > asked_at:
                raise exceptions.TimeoutError("Redis is not answering.")
            try:
                return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
            except exceptions.TimeoutError:
                self._timed_out_at = time.monotonic()
                raise
            except exceptions.ResponseError as error:
                if str(error).startswith(_REFUSALS):
                    raise exceptions.ConnectionError(str(error)) from error
                raise


def create_redis(url: str) -> redis.Redis:
    """A client that answers in bytes. It connects when it is first used."""
    try:
        pool = redis.ConnectionPool.from_url(
            url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT, retry=Retry(NoBackoff(), 0)
        )
    except ValueError:
        raise SettingError(
            "TACHIAI_REDIS_URL must look like redis://HOST:PORT/0, rediss://... or unix:///PATH."
        ) from None
    return _Client(pool)


def redis_is_ready(client: redis.Redis) -> bool:
    try:
        return bool(client.ping())
    except exceptions.RedisError:
        return False


def warn_unless_durable(client: redis.Redis) -> None:
    """Log each setting under which Redis could lose a write that it has acknowledged."""
    for name, needed in _DURABLE.items():
        try:
            answer: Any = client.config_get(name)
        except exceptions.ResponseError:
            answer = {}  # Managed services often switch CONFIG off.
        if (found := answer.get(name, "unknown")) != needed:
            log.warning(
                "Redis needs `%s %s`, but it is %s: acknowledged actions may be lost.",
                name,
                needed,
                found,
            )
