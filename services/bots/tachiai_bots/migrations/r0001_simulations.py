"""Simulations, their chunks and pages, and the nightly schedule."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "bots_simulations",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("owner", sa.String),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("night", sa.Date),
        sa.Column("idempotency_key", sa.String),
        sa.Column("request_digest", sa.String),
        sa.Column("request_id", sa.String),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("finished_at", sa.Double),
        sa.Column("games_done", sa.Integer, nullable=False),
        sa.Column("games_total", sa.Integer, nullable=False),
        sa.Column("served", sa.Double, nullable=False),
        sa.Column("error", sa.String),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("plan", sa.JSON, nullable=False),
        sa.Column("report", sa.JSON),
        sa.Index("bots_simulations_night", "night", unique=True),
        sa.Index("bots_simulations_owner", "owner", "idempotency_key", unique=True),
        sa.Index("bots_simulations_status", "status"),
        sa.Index("bots_simulations_newest", "created_at", "id"),
        sa.Index("bots_simulations_newest_of_kind", "kind", "created_at", "id"),
    )
    op.create_table(
        "bots_chunks",
        _simulation(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("due_at", sa.Double),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Index("bots_chunks_due", "simulation", "due_at"),
    )
    op.create_table(
        "bots_pages",
        _simulation(),
        sa.Column("language", sa.String, primary_key=True),
        sa.Column("gzipped_html", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "bots_schedules",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("since", sa.Double, nullable=False),
    )


def _simulation() -> sa.Column[str]:
    parent = sa.ForeignKey("bots_simulations.id", ondelete="CASCADE")
    return sa.Column("simulation", sa.String, parent, primary_key=True)
