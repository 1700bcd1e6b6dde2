"""The services' tables, read at one instant, and written back to SQLite or PostgreSQL."""

import base64
import contextlib
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Date,
    DateTime,
    Engine,
    LargeBinary,
    MetaData,
    Table,
    func,
    select,
)

from tachiai_operating.backups.backup_file import Entry

#: The name of every table of either service starts with one of these.
_PREFIXES = ("matchmaker_", "bots_")
_BATCH = 200


@contextlib.contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """A connection whose every read sees the same instant, and which holds up no writer."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def read_revisions(connection: Connection) -> dict[str, str]:
    """What each service's Alembic table says."""
    return {
        table.name: connection.execute(select(table)).scalar_one()
        for table in _tables_found(connection)
        if _is_alembics(table)
    }


def read_rows(connection: Connection) -> Iterator[Entry]:
    for table in data_tables(connection).values():
        rows = connection.execute(select(table).execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            written = [{name: _to_json(row[name]) for name in row} for row in batch]
            yield {"table": table.name, "rows": written}


def has_rows(connection: Connection) -> bool:
    tables = data_tables(connection).values()
    return any(connection.execute(select(table).limit(1)).first() for table in tables)


def replace_rows(connection: Connection, entries: Iterable[Entry]) -> None:
    tables = data_tables(connection)
    for table in reversed(tables.values()):
        connection.execute(table.delete())
    for entry in entries:
        table = tables[entry["table"]]
        rows = [{c.name: _from_json(c, row[c.name]) for c in table.c} for row in entry["rows"]]
        connection.execute(table.insert(), rows)
    if connection.dialect.name == "postgresql":
        _advance_sequences(connection, tables.values())


def drop_tables(connection: Connection) -> None:
    for table in reversed(_tables_found(connection)):
        table.drop(connection)


def data_tables(connection: Connection) -> dict[str, Table]:
    """All but Alembic's own, each after those that it refers to."""
    return {table.name: table for table in _tables_found(connection) if not _is_alembics(table)}


def _tables_found(connection: Connection) -> list[Table]:
    """As they are in the database, which may be older or newer than this release."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name.startswith(_PREFIXES))
    for column in (column for table in found.tables.values() for column in table.c):
        if isinstance(column.type, JSON):
            # Or an empty column would come back holding JSON's null, and fail IS NULL.
            column.type.none_as_null = bool(column.nullable)
    return found.sorted_tables


def _is_alembics(table: Table) -> bool:
    return table.c.keys() == ["version_num"]


def _to_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else value


def _from_json(column: Column[Any], value: Any) -> Any:
    if value is not None and isinstance(column.type, LargeBinary):
        return base64.b64decode(value)
    if value is not None and isinstance(column.type, Date | DateTime):
        return (date if isinstance(column.type, Date) else datetime).fromisoformat(value)
    return value


def _advance_sequences(connection: Connection, tables: Iterable[Table]) -> None:
    """Rows that bring their own numbers leave a sequence where it was."""
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))
