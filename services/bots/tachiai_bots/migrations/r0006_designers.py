"""Private runs, designers' goals, and where an upload came from. Earlier runs stay shared."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    runs, uploads = "bots_simulations", "bots_uploads"
    op.add_column(runs, sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column(runs, sa.Column("secret", sa.String))
    op.add_column(runs, sa.Column("parent", sa.String))
    op.add_column(uploads, sa.Column("origin", sa.String, nullable=False, server_default="sheet"))
    op.add_column(uploads, sa.Column("parent_id", sa.String))
    op.add_column(uploads, sa.Column("parent_name", sa.String))
    kept = sa.table(uploads, sa.column("origin"), sa.column("filename"))
    op.execute(kept.update().where(kept.c.filename.like("%.json")).values(origin="ruleset"))
    op.create_table(
        "bots_whole_plans",
        sa.Column(
            "simulation",
            sa.String,
            sa.ForeignKey(f"{runs}.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("plan", sa.JSON, nullable=False),
    )
    op.create_table(
        "bots_designers",
        sa.Column("owner", sa.String, primary_key=True),
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("goals", sa.JSON(none_as_null=True)),
        sa.Column("pace", sa.Double),
    )
