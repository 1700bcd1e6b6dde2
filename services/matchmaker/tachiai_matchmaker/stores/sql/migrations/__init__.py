"""The Alembic revisions of the matchmaker's tables."""

from pathlib import Path
from typing import Final

from tachiai_shared.storage.formats import Schema

VERSION_TABLE: Final = "matchmaker_version"
SCHEMA: Final = Schema(Path(__file__).parent, VERSION_TABLE)


def upgrade(database_url: str) -> None:
    # Imported late: a process that only serves has no use for Alembic.
    from tachiai_shared.storage.migrations import run_migrations

    run_migrations(database_url, SCHEMA.folder, VERSION_TABLE)
