"""Putting a backup into both stores while the server is stopped."""

import sqlite3
import sys
import tempfile
from pathlib import Path
from typing import IO

from alembic.script.revision import ResolutionError
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DatabaseError

from tachiai_bots import migrations as bots_migrations
from tachiai_matchmaker import admin as matchmaker
from tachiai_matchmaker.stores.redis.data_format import DataFormat
from tachiai_matchmaker.stores.sql import migrations as matchmaker_migrations
from tachiai_operating.backups import redis_copy, sql_copy
from tachiai_operating.backups.backup_file import Entry, read_entries
from tachiai_operating.connections import patient_stores
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings
from tachiai_shared.storage.migrations import migrate
from tachiai_shared.storage.sql import writing

#: Each service's folder of revisions, by the name of its Alembic table.
REVISIONS = {
    module.VERSION_TABLE: Path(module.__path__[0])
    for module in (matchmaker_migrations, bots_migrations)
}
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def restore(settings: Settings, file: IO[bytes], header: Entry, replace: bool) -> list[str]:
    """From a file that has been checked. Returns what it changed on the way, as sentences."""
    with patient_stores(settings) as (redis, engine):
        redis.check_writable()
        if DataFormat(redis).matchmakers().running:
            raise CommandError("A matchmaker is using this Redis. Stop every part first.")
        if replace and _is_damaged_sqlite(engine):
            _move_aside(engine)
        with writing(engine) as connection:
            if not replace and (sql_copy.has_rows(connection) or redis_copy.held_keys(redis)):
                raise CommandError(
                    "There is data here already. Add --replace to lose it for the backup's."
                )
            done = _restore_tables(connection, file, header)
            # Before the commit, so that the database stays as it was if Redis refuses.
            redis_copy.replace_keys(redis, (e for e in read_entries(file) if "key" in e))
            DataFormat(redis).upgrade()
            DataFormat(redis).mark_taken_up(connection)
            unrated = matchmaker.unrate_live_matches(settings)
            dealt_again = matchmaker.withdraw_tournament_matches(settings, connection)
            redis.check_writable()
    if unrated:
        done.append(
            f"Live matches that were rated, and go on unrated: {len(unrated):,}. They may have "
            "ended after the backup, which made their cards public."
        )
    if dealt_again:
        done.append(
            f"Tournaments' matches that were live, and are dealt again: {len(dealt_again):,}. "
            "Their cards may be public by now."
        )
    return done


def _restore_tables(connection: Connection, file: IO[bytes], header: Entry) -> list[str]:
    """The rows go into tables as the backup had them, which are then migrated like any others."""
    revisions = header["revisions"]
    if sql_copy.read_revisions(connection) != revisions:
        sql_copy.drop_tables(connection)
        try:
            for table, revision in revisions.items():
                migrate(connection, REVISIONS[table], table, revision)
        except (KeyError, ResolutionError):
            raise CommandError(
                f"This backup has tables of a later tachiai, {header['release']}: upgrade first."
            ) from None
    sql_copy.replace_rows(connection, (entry for entry in read_entries(file) if "table" in entry))
    for table, folder in REVISIONS.items():
        migrate(connection, folder, table)
    was_older = sql_copy.read_revisions(connection) != revisions
    return ["Its tables were older, and have been migrated."] if was_older else []


def _is_damaged_sqlite(engine: Engine) -> bool:
    if engine.dialect.name != "sqlite":
        return False
    try:
        with engine.connect() as connection:
            return connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok"
    except DatabaseError as error:
        # The low byte is the error's kind.
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGED


def _move_aside(engine: Engine) -> None:
    engine.dispose()
    path = Path(engine.url.database or "")
    kept = Path(tempfile.mkdtemp(prefix=f"{path.name}.damaged-", dir=path.parent))
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(kept / part.name)
    print(f"{path} was damaged, and is kept in {kept}.", file=sys.stderr)
