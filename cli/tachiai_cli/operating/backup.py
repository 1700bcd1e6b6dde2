"""Backing both stores up while the server runs, and restoring them while it does not."""

import contextlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from redis import Redis, RedisError
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from tachiai_cli.errors import CommandError
from tachiai_cli.operating import redis_copy, sql_copy
from tachiai_cli.operating.backup_file import Entry, read_entries, write_backup
from tachiai_cli.running.schema import upgrade_schema
from tachiai_matchmaker.scripts import key
from tachiai_shared.settings import Settings
from tachiai_shared.storage.redis import create_redis
from tachiai_shared.storage.sql import create_engine, writing

_PATIENCE = 600.0


def back_up(settings: Settings, file: IO[bytes]) -> None:
    with _stores(settings) as (redis, engine):
        # Redis first. A match leaves it only once it is in SQL, so none can fall between the two;
        # the matchmaker drops the live copy of one that is in both.
        keys = redis_copy.read_keys(redis)
        with sql_copy.snapshot(engine) as connection:
            revisions = sql_copy.read_revisions(connection)
            if not revisions:
                raise CommandError("The database has no tachiai tables. Is it the right one?")
            write_backup(file, revisions, chain(keys, sql_copy.read_rows(connection)))


def restore(settings: Settings, file: IO[bytes], header: Entry, replace: bool) -> None:
    """From a file that has been checked."""
    with _stores(settings) as (redis, engine):
        listeners: Any = redis.pubsub_numsub(key("news"))
        if listeners[0][1]:
            raise CommandError("A matchmaker is using this Redis. Stop every part first.")
        upgrade_schema(settings.require_database_url())
        with writing(engine) as connection:
            if sql_copy.read_revisions(connection) != header["revisions"]:
                raise CommandError(
                    f"This backup's tables are those of tachiai {header['release']}. "
                    "Restore it with that release, into an empty database, and then upgrade."
                )
            if not replace and (sql_copy.has_rows(connection) or redis_copy.held_keys(redis)):
                raise CommandError(
                    "There is data here already. Add --replace to lose it for the backup's."
                )
            sql_copy.replace_rows(connection, (e for e in read_entries(file) if "table" in e))
            # Before the commit, so that the database stays as it was if Redis refuses.
            redis_copy.replace_keys(redis, (e for e in read_entries(file) if "key" in e))


@contextlib.contextmanager
def _stores(settings: Settings) -> Iterator[tuple[Redis, Engine]]:
    engine = create_engine(settings.require_database_url(), _PATIENCE)
    try:
        with create_redis(settings.require_redis_url()) as redis:
            redis.connection_pool.connection_kwargs["socket_timeout"] = _PATIENCE
            yield redis, engine
    except RedisError as error:
        raise CommandError(f"Redis failed: {error}", 1) from None
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise CommandError(f"The database failed: {cause}", 1) from None
    finally:
        engine.dispose()
