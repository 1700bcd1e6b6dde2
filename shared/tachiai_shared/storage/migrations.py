"""Runs one service's Alembic revisions, in one transaction and under a lock."""

from pathlib import Path
from typing import Final

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext, MigrationStep, RevisionStep
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from tachiai_shared.storage.formats import OtherFormat
from tachiai_shared.storage.sql import create_engine, writing

_TIMEOUT: Final = 3600.0
#: One advisory lock for every service: "tachiai" in ASCII.
_LOCK: Final = 0x74616368696169


def run_migrations(database_url: str, revisions: Path, version_table: str) -> None:
    """Apply the revision files in that folder, which needs no `env.py`.

    Any number of processes may do so at once. Raises `OtherFormat`, and changes nothing, if the
    database is at a later revision.
    """
    engine = create_engine(database_url, _TIMEOUT)
    try:
        with writing(engine) as connection:
            migrate(connection, revisions, version_table)
    finally:
        engine.dispose()


def migrate(connection: Connection, revisions: Path, version_table: str, to: str = "head") -> None:
    """Apply the revisions up to that one, in the caller's transaction."""
    scripts = ScriptDirectory(revisions, version_locations=[revisions])
    options = {
        "version_table": version_table,
        "transactional_ddl": True,
        "fn": lambda applied, _context: _steps(scripts, applied, to),
    }
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
    context = MigrationContext.configure(connection, opts=options)
    with Operations.context(context):
        context.run_migrations()


def _steps(scripts: ScriptDirectory, applied: tuple[str, ...], to: str) -> list[RevisionStep]:
    if unknown := set(applied) - {script.revision for script in scripts.walk_revisions()}:
        raise OtherFormat("The database", min(unknown), str(scripts.get_current_head()), False)
    newest_first = list(scripts.iterate_revisions(to, applied, implicit_base=True))
    return [
        MigrationStep.upgrade_from_script(scripts.revision_map, script)
        for script in reversed(newest_first)
    ]
