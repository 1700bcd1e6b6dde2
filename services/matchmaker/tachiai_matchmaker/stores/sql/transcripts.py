"""A settled match's course, as JSON in zlib.

Its `transcript` column has a built-in `ruleset`'s name and the last `state`. A short match has its
`log` and `events` there too. A long one has an `event_count` there, and its `log`, `events` and
`times` in pages, so that a read costs what it returns.
"""

import zlib
from typing import Any, Final, NamedTuple

import orjson
from sqlalchemy import Connection, select

from tachiai_matchmaker.model.events import times_in
from tachiai_matchmaker.model.match import Course
from tachiai_matchmaker.stores.sql.tables import match_parts
from tachiai_shared.games import Json

#: Bytes of log and events. A shorter course unpacks in a millisecond.
LONG: Final = 128 * 1024
EVERYTHING: Final = range(2**31)
_PAGE: Final = 100


class Packed(NamedTuple):
    transcript: bytes
    #: Rows of `match_parts`, but for their `number`.
    parts: list[Json]

    @property
    def size(self) -> int:
        return len(self.transcript) + sum(len(part["content"]) for part in self.parts)


def pack(course: Course) -> Packed:
    """It works a page at a time, so a long match takes little memory."""
    match = course.match
    ruleset = orjson.Fragment(match.ruleset) if match.summary.terms.is_public else None
    head = {"ruleset": ruleset, "state": orjson.Fragment(match.state)}
    lists: dict[str, list[Any]] = {
        "log": list(map(orjson.Fragment, course.log)),
        "events": list(map(orjson.Fragment, course.events)),
    }
    if match.size <= LONG:
        return Packed(_packed(head | lists), [])
    lists["times"] = list(times_in(course.events).items())
    parts = [
        {"kind": kind, "page": start // _PAGE, "content": _packed(items[start : start + _PAGE])}
        for kind, items in lists.items()
        for start in range(0, len(items), _PAGE)
    ]
    return Packed(_packed(head | {"event_count": len(course.events)}), parts)


def unpacked(content: bytes) -> Any:
    return orjson.loads(zlib.decompress(content))


def event_count(head: Json) -> int:
    """`head` is the unpacked `transcript` column, here and below."""
    return len(head["events"]) if "events" in head else int(head["event_count"])


def read_times(connection: Connection, number: int, head: Json) -> dict[int, int]:
    if "events" in head:
        return times_among(head["events"])
    return dict(read_items(connection, number, head, "times", EVERYTHING))


def times_among(events: list[Json]) -> dict[int, int]:
    """As `times_in`, for events that are parsed already."""
    return {item["version"] - 1: item["ms"] for item in events if "ms" in item}


def read_items(
    connection: Connection, number: int, head: Json, kind: str, span: range
) -> list[Any]:
    if kind in head or not span:
        return list(head.get(kind, [])[span.start : span.stop])
    first, last = span.start // _PAGE, (span.stop - 1) // _PAGE
    query = select(match_parts.c.content).filter_by(number=number, kind=kind)
    query = query.where(match_parts.c.page.between(first, last)).order_by(match_parts.c.page)
    items = [item for content in connection.scalars(query) for item in unpacked(content)]
    return items[span.start % _PAGE :][: len(span)]


def _packed(value: object) -> bytes:
    text = orjson.dumps(value)
    orjson.loads(text)  # What could not be read back must stay in Redis.
    return zlib.compress(text, 3)
