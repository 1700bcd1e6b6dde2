"""What tachiai needs of the Redis and the database that it is given, checked as a part starts.

A store that cannot be reached passes: that is an outage, which the part must outlast.
"""

import contextlib
import logging
import sqlite3
from typing import Any

from redis.exceptions import ResponseError
from sqlalchemy import Connection, inspect

from tachiai_matchmaker.stores.redis.data_format import DataFormat
from tachiai_operating.connections import brief_engine
from tachiai_operating.redis_rights import check_rights
from tachiai_shared.settings import SettingError, Settings
from tachiai_shared.storage import redis, sql
from tachiai_shared.storage.formats import Schema

#: Before this, a script's refusal for lack of memory looks like a fault in the script.
_OLDEST_REDIS = 7
#: The first with RETURNING.
_OLDEST_SQLITE = (3, 35)

log = logging.getLogger(__name__)


def is_recent_redis(version: str) -> bool:
    return int(version.partition(".")[0]) >= _OLDEST_REDIS


def check_redis(settings: Settings) -> None:
    """Raises `SettingError` if that Redis cannot serve."""
    with redis.redis_client(settings) as client, contextlib.suppress(*redis.UNAVAILABLE):
        _check_server(client)
        check_rights(client, settings.redis_replicas)


def _check_server(client: redis.Client) -> None:
    # A managed service may switch INFO off.
    with contextlib.suppress(ResponseError):
        server: Any = client.info("server")
        version = str(server["redis_version"])
        mode = server.get("server_mode") or server.get("redis_mode")
        if not is_recent_redis(version):
            raise SettingError(
                f"TACHIAI_REDIS_URL names Redis {version}. Use Redis 7 or later, or Valkey."
            )
        if mode == "sentinel":
            raise SettingError(
                "TACHIAI_REDIS_URL names a Sentinel. Write it as redis+sentinel://HOST:PORT/NAME."
            )
        if mode == "cluster":
            raise SettingError("TACHIAI_REDIS_URL names a Redis Cluster. Use a single primary.")


def check_tables(settings: Settings, schema: Schema) -> None:
    """Raises `OtherFormat` if those tables exist, and are at another revision."""
    with (
        brief_engine(settings.require_database_url()) as engine,
        contextlib.suppress(*sql.UNAVAILABLE),
        engine.connect() as connection,
    ):
        schema.check(connection)


def check_keys(settings: Settings) -> None:
    """Raises `OtherFormat` if Redis holds the matchmaker's data in another format."""
    with redis.redis_client(settings) as client, contextlib.suppress(*redis.UNAVAILABLE):
        DataFormat(client).check()


def check_database(database_url: str) -> None:
    """Raises `SettingError` if that database cannot serve. Call it before migrating."""
    with brief_engine(database_url) as engine:
        if engine.dialect.name != "sqlite":
            with contextlib.suppress(*sql.UNAVAILABLE), engine.connect() as connection:
                _check_encoding(connection)
        elif sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise SettingError(
                f"This Python has SQLite {sqlite3.sqlite_version}. Use one with 3.35 or later, "
                "or set TACHIAI_DATABASE_URL to a PostgreSQL."
            )


def _check_encoding(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding != "UTF8":
        fault = (
            f"TACHIAI_DATABASE_URL names a database in {encoding}, which cannot hold every name. "
            "Use one created with ENCODING 'UTF8'."
        )
        if not inspect(connection).get_table_names():
            raise SettingError(fault)
        log.warning(fault)  # It is in use already, and its data must stay within reach.
