"""What each run has used: processor time and bytes. Earlier runs count as having used none."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name, type in (
        ("seconds", sa.Double),
        ("result_bytes", sa.Integer),
        ("stored_bytes", sa.Integer),
    ):
        op.add_column("bots_simulations", sa.Column(name, type, nullable=False, server_default="0"))
    op.create_index("bots_simulations_bytes", "bots_simulations", ["owner", "stored_bytes"])
