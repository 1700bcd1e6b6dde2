"""Tournaments, their entrants and their fixtures."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Text

revision = "0003"
down_revision = "0002"


def _required(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _index(table: str, by: str, *columns: str, unique: bool = False) -> None:
    op.create_index(f"matchmaker_{table}_by_{by}", f"matchmaker_{table}", columns, unique=unique)


def upgrade() -> None:
    op.create_table(
        "matchmaker_tournaments",
        Column("id", Text, primary_key=True),
        *_required(series=Text, run=Integer, organiser_id=Text, status=Text, public=Boolean),
        *_required(version=Integer, created_ms=BigInteger),
        Column("due_ms", BigInteger),
        *_required(format=Integer, conditions=Text, details=Text),
        Column("duels", Text),
    )
    _index("tournaments", "age", "status", "created_ms")
    _index("tournaments", "due", "due_ms")
    _index("tournaments", "organiser", "organiser_id", "created_ms")
    _index("tournaments", "series", "series", "run", unique=True)

    op.create_table(
        "matchmaker_entrants",
        Column("tournament_id", Text, primary_key=True),
        Column("player_id", Text, primary_key=True),
        *_required(place=Integer, entry=Text, concurrency=Integer, named=Boolean),
        Column("bot_version", Text),
        *_required(rested_ms=BigInteger),
    )
    _index("entrants", "player", "player_id")

    op.create_table(
        "matchmaker_fixtures",
        Column("tournament_id", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        *_required(round=Integer, first=Text),
        Column("second", Text),
        *_required(progress=Text, attempts=Integer),
        Column("match", Text),
        *_required(first_points=Double, second_points=Double),
    )
    _index("fixtures", "progress", "progress")
