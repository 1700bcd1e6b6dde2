"""Adds what an organiser's desk keeps of an entrant: invitations, refusals and sitting out."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text, false

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for column in (
        Column("was_in", Boolean, nullable=False, server_default=false()),
        Column("invitations", Integer, nullable=False, server_default="0"),
        Column("decline_reason", Text),
        Column("sits_out", Boolean, nullable=False, server_default=false()),
    ):
        op.add_column("matchmaker_entrants", column)
