"""Adds passwords, one-time codes, and what a token may do. Earlier tokens keep every scope."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text, false

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("scopes", "application", "application_origin", "parent_id"):
        op.add_column("matchmaker_tokens", Column(name, Text))
    for name in ("expires_ms", "used_ms"):
        op.add_column("matchmaker_tokens", Column(name, BigInteger))
    is_session = Column("is_session", Boolean, nullable=False, server_default=false())
    op.add_column("matchmaker_tokens", is_session)

    op.create_table(
        "matchmaker_passwords",
        Column("player_id", Text, primary_key=True),
        Column("argon2", Text, nullable=False),
        Column("addresses", Text, nullable=False),
    )

    op.create_table(
        "matchmaker_codes",
        Column("sha256", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("expires_ms", BigInteger, nullable=False),
        Column("player_id", Text),
        Column("maker_id", Text),
        Column("token_id", Text),
        Column("token_expires_ms", BigInteger),
        Column("scope", Text),
        Column("client_id", Text),
        Column("redirect_uri", Text),
        Column("code_challenge", Text),
        Column("user_code", Text),
        Column("address", Text),
    )
    op.create_index("matchmaker_codes_by_age", "matchmaker_codes", ["expires_ms"])
    op.create_index("matchmaker_codes_by_player", "matchmaker_codes", ["player_id"])
    op.create_index("matchmaker_codes_by_address", "matchmaker_codes", ["address"])
    op.create_index("matchmaker_codes_by_user_code", "matchmaker_codes", ["user_code"], unique=True)
