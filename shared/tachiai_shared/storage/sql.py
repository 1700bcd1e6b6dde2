"""SQL engines for SQLite and PostgreSQL that fail within two seconds and never block gevent."""

import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final
from weakref import WeakValueDictionary

import sqlalchemy
from sqlalchemy import URL, Connection, Engine, Table, event, exc
from sqlalchemy.engine import ExceptionContext

from tachiai_shared.settings import SettingError

#: What a call raises while the database is down, stalled, locked, full or read-only.
UNAVAILABLE: Final = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)

TIMEOUT: Final = 1.4
_POOL_TIMEOUT: Final = 0.45
_LOCKED_PAUSE: Final = 0.005
_WRITES: Final = re.compile(r"\s*(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE)")
#: PostgreSQL's `read_only_sql_transaction`.
_READ_ONLY: Final = "25006"

_queues: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def create_engine(database_url: str, timeout: float = TIMEOUT) -> Engine:
    """An engine that connects when first used, and waits `timeout` seconds for each statement."""
    url = _read_url(database_url)
    engine = sqlalchemy.create_engine(
        url,
        pool_size=5,
        max_overflow=15,
        pool_timeout=_POOL_TIMEOUT,
        pool_recycle=300,
        hide_parameters=True,
        # Whatever the server's default: a stricter level fails transactions that wait for a lock.
        isolation_level=None if url.drivername == "sqlite" else "READ COMMITTED",
    )
    connect = _connect_sqlite if url.drivername == "sqlite" else _connect_postgres
    event.listen(
        engine, "do_connect", lambda _dialect, _record, args, named: connect(args, named, timeout)
    )
    event.listen(engine, "handle_error", _name_outages)
    return engine


def check_writable(engine: Engine, table: Table) -> None:
    """Raises unless the database has that table and would accept a write. Changes nothing."""
    with writing(engine) as connection:
        connection.execute(table.delete().where(sqlalchemy.false()))
        if engine.dialect.name == "sqlite":
            # Only a page that is really written finds a full disk.
            connection.exec_driver_sql("PRAGMA user_version = 0")


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction that writes what it has read.

    SQLite takes its one write lock at once. On PostgreSQL, read the rows `with_for_update()`.
    """
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def _name_outages(context: ExceptionContext) -> Exception | None:
    error = context.original_exception
    # psycopg calls it an internal error when the server has ended an idle transaction.
    ended = context.is_disconnect and isinstance(context.sqlalchemy_exception, exc.InternalError)
    if not ended and getattr(error, "sqlstate", None) != _READ_ONLY:
        return None
    # The primary may be another server by now, which only a new connection would reach.
    context.is_disconnect = True
    return exc.OperationalError(context.statement, None, error)


def _read_url(database_url: str) -> URL:
    try:
        url = sqlalchemy.make_url(database_url)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise SettingError(
        "TACHIAI_DATABASE_URL must look like sqlite:///FILE or postgresql://USER@HOST/DATABASE."
    )


def _connect_postgres(args: list[Any], named: dict[str, Any], timeout: float) -> Any:
    # Imported late: psycopg looks for gevent's patches once, as it loads.
    from tachiai_shared.storage.postgres import connection_class

    # No prepared statements: behind PgBouncer the next transaction may have another session.
    options: dict[str, Any] = {**named, "client_encoding": "utf8", "prepare_threshold": None}
    return connection_class(timeout).connect(*args, **options)


def _connect_sqlite(args: list[Any], named: dict[str, Any], timeout: float) -> sqlite3.Connection:
    connection = _SqliteConnection(
        *args, **{**named, "timeout": 0, "isolation_level": "IMMEDIATE", "check_same_thread": False}
    )
    connection.patience, connection.queue = timeout, _queues.setdefault(args[0], threading.Lock())
    # FULL, since a settled match is in Redis no longer.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.cursor().execute(f"PRAGMA {pragma}").close()
    return connection


class _SqliteConnection(sqlite3.Connection):
    patience = TIMEOUT
    #: Shared by this process's connections to one file. Its holder is the next to write.
    queue: threading.Lock

    def cursor(self, factory: Any = None) -> Any:
        return super().cursor(_SqliteCursor)


class _SqliteCursor(sqlite3.Cursor):
    """Waits for a lock in Python. SQLite's own wait is in C, where no other greenlet can run."""

    connection: _SqliteConnection

    def execute(self, *args: Any) -> Any:
        return self._once_unlocked(super().execute, args)

    def executemany(self, *args: Any) -> Any:
        return self._once_unlocked(super().executemany, args)

    def _once_unlocked(self, run: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        """Writers go in order, or whoever looked at the right moments could starve the rest."""
        own, deadline = self.connection, time.monotonic() + self.connection.patience
        begins_to_write = not own.in_transaction and _WRITES.match(args[0])
        is_first = begins_to_write and own.queue.acquire(timeout=own.patience)
        try:
            while True:
                try:
                    return run(*args)
                except sqlite3.OperationalError as error:
                    locked = error.sqlite_errorname.startswith("SQLITE_BUSY")
                    if not locked or time.monotonic() > deadline:
                        raise
                time.sleep(_LOCKED_PAUSE)
        finally:
            if is_first:
                own.queue.release()
