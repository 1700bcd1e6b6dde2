"""Adds play links and their visitors' feedback, and names the rulesets of custom matches."""

import zlib
from typing import Any

import orjson
from alembic import op
from sqlalchemy import BigInteger, Column, Connection, Integer, LargeBinary, Text, text

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "matchmaker_links",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("owner_id", "game", "ruleset_name")),
        Column("ruleset", LargeBinary),
        Column("created_ms", BigInteger, nullable=False),
        Column("closed_ms", BigInteger),
    )
    op.create_index("matchmaker_links_by_owner", "matchmaker_links", ["owner_id"])
    op.add_column("matchmaker_seats", Column("fun", Integer))
    op.add_column("matchmaker_seats", Column("comment", Text))
    op.add_column("matchmaker_matches", Column("link_owner", Text))
    by_link = text("link_owner IS NOT NULL")
    where: dict[str, Any] = {"sqlite_where": by_link, "postgresql_where": by_link}
    columns = ["link_owner", "game", "status", "created_us"]
    op.create_index("matchmaker_matches_by_link", "matchmaker_matches", columns, **where)
    connection = op.get_bind()
    for digest in connection.scalars(text("SELECT digest FROM matchmaker_rulesets")).all():
        _name_matches(connection, digest)


def _name_matches(connection: Connection, digest: str) -> None:
    read = text("SELECT content FROM matchmaker_rulesets WHERE digest = :digest")
    ruleset = orjson.loads(zlib.decompress(connection.scalar(read, {"digest": digest})))
    name = str(ruleset.get("name") or "custom").replace("\0", "")[:256]
    # A summary is a JSON object, so the new field can go in place of its opening brace.
    write = text(
        "UPDATE matchmaker_matches SET summary = :start || substr(summary, 2)"
        " WHERE ruleset = :digest"
    )
    start = '{"custom_name":' + orjson.dumps(name).decode() + ","
    connection.execute(write, {"start": start, "digest": digest})
