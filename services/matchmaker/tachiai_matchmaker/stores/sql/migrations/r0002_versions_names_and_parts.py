"""Bots' versions, the shapes of names, long matches in parts, and a match's tournament."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text, text

from tachiai_matchmaker.model.names import shapes_of

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matchmaker_players", Column("bot_version", Text))
    op.add_column("matchmaker_matches", Column("tournament", Text))
    op.create_index(
        "matchmaker_matches_by_tournament", "matchmaker_matches", ["tournament", "created_us"]
    )
    op.create_table(
        "matchmaker_version_results",
        *(Column(name, Text, primary_key=True) for name in ("player_id", "game", "bot_version")),
        *(Column(name, Integer, nullable=False) for name in ("wins", "draws", "losses")),
        Column("last_played_ms", BigInteger, nullable=False),
    )
    op.create_index(
        "matchmaker_version_results_by_age",
        "matchmaker_version_results",
        ["player_id", "last_played_ms"],
    )
    _shape_names()
    _make_parts_table()


def _shape_names() -> None:
    table = op.create_table(
        "matchmaker_name_shapes",
        Column("shape", Text, primary_key=True),
        Column("player_id", Text, nullable=False),
    )
    named = (
        "SELECT id, name FROM matchmaker_players WHERE name IS NOT NULL ORDER BY created_ms DESC"
    )
    holders = {
        shape: id for id, name in op.get_bind().execute(text(named)) for shape in shapes_of(name)
    }
    op.bulk_insert(table, [{"shape": shape, "player_id": id} for shape, id in holders.items()])


def _make_parts_table() -> None:
    """Revision 0006 fills it."""
    op.create_table(
        "matchmaker_match_parts",
        Column("number", BigInteger, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("page", Integer, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
