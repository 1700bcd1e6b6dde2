"""A command's own connections to the stores, whose failures end it with one line."""

import contextlib
from collections.abc import Iterator

from redis import RedisError
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings
from tachiai_shared.storage.redis import Client, redis_client
from tachiai_shared.storage.sql import TIMEOUT, create_engine

_PATIENCE = 600.0


@contextlib.contextmanager
def patient_redis(settings: Settings) -> Iterator[Client]:
    try:
        with redis_client(settings) as redis:
            redis.connection_pool.connection_kwargs.update(socket_timeout=_PATIENCE, protocol=2)
            yield redis
    except RedisError as error:
        raise CommandError(f"Redis failed: {error}", 1) from None


@contextlib.contextmanager
def patient_stores(settings: Settings) -> Iterator[tuple[Client, Engine]]:
    with (
        database_errors("The database failed"),
        brief_engine(settings.require_database_url(), _PATIENCE) as engine,
        patient_redis(settings) as redis,
    ):
        yield redis, engine


@contextlib.contextmanager
def brief_engine(database_url: str, timeout: float = TIMEOUT) -> Iterator[Engine]:
    engine = create_engine(database_url, timeout)
    try:
        yield engine
    finally:
        engine.dispose()


@contextlib.contextmanager
def database_errors(saying: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise CommandError(f"{saying}: {cause}", 1) from None
