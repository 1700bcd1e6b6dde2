"""Counts tournaments' waits in service time, and queues the deleted accounts to be erased."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text, false

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("matchmaker_tournaments", Column("due_service_ms", BigInteger))
    op.create_index(
        "matchmaker_tournaments_by_service_due", "matchmaker_tournaments", ["due_service_ms"]
    )
    # The first step sets their waits anew, and ends those whose organisers are gone.
    op.execute("UPDATE matchmaker_tournaments SET due_ms = 0 WHERE status IN ('open', 'running')")

    rested = Column("rested_service_ms", BigInteger, nullable=False, server_default="0")
    op.add_column("matchmaker_entrants", rested)
    op.add_column("matchmaker_entrants", Column("address", Text))
    removed = Column("removed", Boolean, nullable=False, server_default=false())
    op.add_column("matchmaker_entrants", removed)

    index = "matchmaker_fixtures_by_progress"
    op.drop_index(index)
    op.create_index(index, "matchmaker_fixtures", ["progress", "tournament_id", "number"])

    op.create_table("matchmaker_erasures", Column("player_id", Text, primary_key=True))
    op.execute(
        "INSERT INTO matchmaker_erasures (player_id)"
        " SELECT id FROM matchmaker_players WHERE standing = 'deleted'"
    )
