"""The revisions of the bots service's tables."""

from pathlib import Path

from tachiai_shared.storage.migrations import run_migrations


def upgrade(database_url: str) -> None:
    run_migrations(database_url, Path(__file__).parent, "bots_alembic_version")
