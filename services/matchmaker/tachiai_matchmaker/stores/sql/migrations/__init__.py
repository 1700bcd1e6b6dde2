"""The Alembic revisions of the matchmaker's tables. Each must suit the release before it too."""

from pathlib import Path
from typing import Final

from tachiai_shared.storage.migrations import run_migrations

VERSION_TABLE: Final = "matchmaker_version"


def upgrade(database_url: str) -> None:
    run_migrations(database_url, Path(__file__).parent, VERSION_TABLE)
