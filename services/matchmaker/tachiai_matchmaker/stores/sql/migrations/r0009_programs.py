"""Adds hosted bots: their owners, their programs, their logs, and their part in tournaments."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matchmaker_players", Column("owner_id", Text))
    op.create_index("matchmaker_players_by_owner", "matchmaker_players", ["owner_id"])
    op.add_column("matchmaker_entrants", Column("program", Text))
    op.add_column("matchmaker_fixtures", Column("fault", Text))

    texts = ("owner_id", "address", "name", "version", "language", "games", "accept")
    op.create_table(
        "matchmaker_programs",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("id", *texts, "status")),
        Column("created_ms", BigInteger, nullable=False),
        Column("error", Text),
        Column("bot_id", Text),
        Column("source", LargeBinary, nullable=False),
    )
    op.create_index("matchmaker_programs_by_id", "matchmaker_programs", ["id"], unique=True)
    op.create_index("matchmaker_programs_by_owner", "matchmaker_programs", ["owner_id"])
    op.create_index("matchmaker_programs_by_bot", "matchmaker_programs", ["bot_id"])
    op.create_index("matchmaker_programs_by_status", "matchmaker_programs", ["status"])

    op.create_table(
        "matchmaker_program_logs",
        Column("bot_id", Text, primary_key=True),
        Column("match", Text, primary_key=True),
        Column("owner_id", Text, nullable=False),
        Column("created_us", BigInteger, nullable=False),
        Column("size", Integer, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_index(
        "matchmaker_program_logs_by_age",
        "matchmaker_program_logs",
        ["owner_id", "created_us", "size"],
    )
