"""Runs and uploads count by address, and so do workers' turns. Earlier ones have no address."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    runs, uploads = "bots_simulations", "bots_uploads"
    op.drop_column(runs, "served")
    op.add_column(runs, sa.Column("address", sa.String))
    op.drop_index("bots_simulations_status", runs)
    op.create_index("bots_simulations_status", runs, ["status", "address"])
    op.create_index("bots_simulations_address", runs, ["address", "stored_bytes"])
    op.add_column(uploads, sa.Column("address", sa.String))
    op.create_index("bots_uploads_address", uploads, ["address", "size"])
    op.create_table(
        "bots_usage",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("address", sa.String),
        sa.Column("owner", sa.String),
        sa.Column("seconds", sa.Double, nullable=False),
    )
