"""Stores each custom ruleset once, and a long match's lists only in pages."""

import re
import zlib
from hashlib import sha1
from typing import Any

import orjson
from alembic import op
from sqlalchemy import Column, Connection, LargeBinary, Text, text

revision = "0006"
down_revision = "0005"

#: Packed bytes from which earlier releases took a match for long; unpacked ones from now on.
_WAS_LONG, _LONG = 16 * 1024, 128 * 1024
_PAGE = 100
_BETWEEN_EVENTS = re.compile(rb',(?={"(?:ms|seq)":)')


def upgrade() -> None:
    op.create_table(
        "matchmaker_rulesets",
        Column("digest", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
        Column("first_match", Text, nullable=False),
    )
    op.add_column("matchmaker_matches", Column("ruleset", Text))
    custom = text("ruleset IS NOT NULL")
    where: dict[str, Any] = {"sqlite_where": custom, "postgresql_where": custom}
    op.create_index("matchmaker_matches_by_ruleset", "matchmaker_matches", ["ruleset"], **where)
    op.execute("DELETE FROM matchmaker_match_parts")
    connection = op.get_bind()
    affected = text(
        "SELECT number FROM matchmaker_matches"
        " WHERE length(transcript) > :long OR summary LIKE :custom"
    )
    which = {"long": _WAS_LONG, "custom": '%"ruleset_name":null%'}
    for number in connection.scalars(affected, which).all():
        _repack(connection, number)


def _repack(connection: Connection, number: int) -> None:
    read = text("SELECT id, transcript FROM matchmaker_matches WHERE number = :number")
    id, transcript = connection.execute(read, {"number": number}).one()
    # The events stay text. Parsed, those of one match could take 700 MB.
    start, _, rest = zlib.decompress(transcript).rpartition(b',"events":[')
    head, digest = orjson.loads(start + b"}"), None
    events = _BETWEEN_EVENTS.split(rest[:-2]) if rest[:-2] else []
    head["events"] = list(map(orjson.Fragment, events))
    if isinstance(head["ruleset"], dict):
        digest = _keep_ruleset(connection, head["ruleset"], id)
        head["ruleset"] = head["state"]["ruleset"] = None
    if len(rest) > _LONG:
        timed = (orjson.loads(event) for event in events if event.startswith(b'{"ms"'))
        times = [(event["version"] - 1, event["ms"]) for event in timed]
        lists = {"log": head.pop("log"), "events": head.pop("events"), "times": times}
        head["event_count"] = len(events)
        _store_pages(connection, number, lists)
    write = text(
        "UPDATE matchmaker_matches SET transcript = :head, ruleset = :digest WHERE number = :number"
    )
    connection.execute(write, {"head": _packed(head), "digest": digest, "number": number})


def _keep_ruleset(connection: Connection, ruleset: object, match_id: str) -> str:
    digest = sha1(orjson.dumps(ruleset), usedforsecurity=False).hexdigest()
    add = text(
        "INSERT INTO matchmaker_rulesets (digest, content, first_match)"
        " VALUES (:digest, :content, :match) ON CONFLICT DO NOTHING"
    )
    connection.execute(add, {"digest": digest, "content": _packed(ruleset), "match": match_id})
    return digest


def _store_pages(connection: Connection, number: int, lists: dict[str, list[Any]]) -> None:
    add = text(
        "INSERT INTO matchmaker_match_parts (number, kind, page, content)"
        " VALUES (:number, :kind, :page, :content)"
    )
    pages = [
        {"number": number, "kind": kind, "page": start // _PAGE}
        | {"content": _packed(items[start : start + _PAGE])}
        for kind, items in lists.items()
        for start in range(0, len(items), _PAGE)
    ]
    connection.execute(add, pages)


def _packed(value: object) -> bytes:
    return zlib.compress(orjson.dumps(value), 3)
