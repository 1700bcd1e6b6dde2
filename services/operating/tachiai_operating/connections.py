"""Patient connections to both stores, for backups and migrations. They fail with one line."""

import contextlib
from collections.abc import Iterator

from redis import RedisError
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings
from tachiai_shared.storage.redis import Client, redis_client
from tachiai_shared.storage.sql import create_engine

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
    engine = create_engine(settings.require_database_url(), _PATIENCE)
    try:
        with patient_redis(settings) as redis:
            yield redis, engine
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise CommandError(f"The database failed: {cause}", 1) from None
    finally:
        engine.dispose()
