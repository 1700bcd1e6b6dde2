"""Players, tokens, ratings and settled matches."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def _required(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _index(table: str, by: str, *columns: str, unique: bool = False) -> None:
    op.create_index(f"matchmaker_{table}_by_{by}", f"matchmaker_{table}", columns, unique=unique)


def upgrade() -> None:
    op.create_table(
        "matchmaker_players",
        Column("id", Text, primary_key=True),
        Column("name", Text),
        Column("name_key", Text),
        *_required(bot=Boolean, standing=Text, created_ms=BigInteger),
    )
    _index("players", "name", "name_key", unique=True)

    op.create_table(
        "matchmaker_tokens",
        Column("id", Text, primary_key=True),
        *_required(player_id=Text, sha256=Text),
        Column("label", Text),
        *_required(created_ms=BigInteger),
    )
    _index("tokens", "player", "player_id", "sha256", unique=True)

    op.create_table(
        "matchmaker_ratings",
        Column("player_id", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        *_required(rating=Double, deviation=Double, volatility=Double, rated_ms=BigInteger),
        *_required(games=Integer, proven_games=Integer, easy_wins_day=Integer, easy_wins=Integer),
        *_required(listed=Boolean, listed_until_ms=BigInteger),
    )
    _index("ratings", "rank", "game", "listed", "rating", "player_id")

    op.create_table(
        "matchmaker_matches",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        *_required(id=Text, game=Text, status=Text, public=Boolean, created_us=BigInteger),
        *_required(finished_ms=BigInteger, rated=Boolean),
        *_required(format=Integer, summary=Text, transcript=LargeBinary),
    )
    _index("matches", "id", "id", unique=True)
    _index("matches", "age", "game", "status", "public", "created_us")

    op.create_table(
        "matchmaker_seats",
        Column("number", BigInteger, primary_key=True),
        Column("seat", Integer, primary_key=True),
        *_required(player_id=Text, game=Text, status=Text, public=Boolean, created_us=BigInteger),
        *_required(rating=Integer),
        Column("rating_change", Integer),
    )
    _index("seats", "age", "player_id", "game", "status", "public", "created_us")
