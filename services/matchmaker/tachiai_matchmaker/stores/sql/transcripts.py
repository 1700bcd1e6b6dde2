"""A settled match's course: its `ruleset`, last `state`, `log` and `events`, as JSON in zlib.

Every match has it whole. A long one also has it in parts, so that a read costs what it returns.
"""

import zlib
from typing import Any, Final

import orjson
from sqlalchemy import Connection, select

from tachiai_matchmaker.stores.sql.tables import match_parts, matches
from tachiai_shared.games import Json

#: Packed bytes. A shorter course unpacks in a few milliseconds.
LONG: Final = 16 * 1024
_PAGE: Final = 500


def packed(value: object) -> bytes:
    return zlib.compress(orjson.dumps(value), 3)


def unpacked(content: bytes) -> Any:
    return orjson.loads(zlib.decompress(content))


def position_of(course: Json) -> Json:
    return {"ruleset": course["ruleset"], "state": course["state"], "events": len(course["events"])}


def parts_of(course: Json) -> list[Json]:
    """Rows of `match_parts`, but for their `number`."""
    return [{"kind": "position", "page": 0, "content": packed(position_of(course))}] + [
        {
            "kind": kind,
            "page": start // _PAGE,
            "content": packed(course[kind][start : start + _PAGE]),
        }
        for kind in ("events", "log")
        for start in range(0, len(course[kind]), _PAGE)
    ]


def read_course(connection: Connection, id: str) -> Json:
    query = select(matches.c.transcript).where(matches.c.id == id)
    return dict(unpacked(connection.execute(query).scalar_one()))


def read_position(connection: Connection, number: int) -> Json:
    query = select(match_parts.c.content).filter_by(number=number, kind="position")
    return dict(unpacked(connection.execute(query).scalar_one()))


def read_items(connection: Connection, number: int, kind: str, span: range) -> list[Json]:
    """Some of the `events` or the `log` of a match that has parts."""
    if not span:
        return []
    first, last = span.start // _PAGE, (span.stop - 1) // _PAGE
    query = select(match_parts.c.content).filter_by(number=number, kind=kind)
    query = query.where(match_parts.c.page.between(first, last)).order_by(match_parts.c.page)
    items = [item for content in connection.scalars(query) for item in unpacked(content)]
    return items[span.start % _PAGE :][: len(span)]
