"""The revisions of the bots service's tables."""

from pathlib import Path
from typing import Final

from tachiai_shared.storage.migrations import run_migrations

VERSION_TABLE: Final = "bots_alembic_version"


def upgrade(database_url: str) -> None:
    run_migrations(database_url, Path(__file__).parent, VERSION_TABLE)
