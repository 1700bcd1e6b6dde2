"""The custom rulesets of settled matches. Each is stored once, however many matches use it."""

import zlib
from collections.abc import Collection

from sqlalchemy import Connection, func, select

from tachiai_matchmaker.stores.rulesets import source_of
from tachiai_matchmaker.stores.sql.tables import insert_unless_there, matches, rulesets


def keep(connection: Connection, digest: str, source: bytes, match_id: str) -> int:
    """Returns the bytes that this match adds, which are none unless it is the ruleset's first."""
    # The lock keeps `drop_unused` from the row until the match is committed.
    query = select(rulesets.c.first_match, func.length(rulesets.c.content).label("size"))
    query = query.filter_by(digest=digest).with_for_update(read=True)
    while (found := connection.execute(query).first()) is None:
        row = {"digest": digest, "content": zlib.compress(source, 3), "first_match": match_id}
        connection.execute(insert_unless_there(connection, rulesets), row)
    return int(found.size) if found.first_match == match_id else 0


def read(connection: Connection, digest: str) -> bytes | None:
    def fetch() -> bytes | None:
        content = connection.scalar(select(rulesets.c.content).filter_by(digest=digest))
        return None if content is None else zlib.decompress(content)

    return source_of(digest, fetch)


def drop_unused(connection: Connection, digests: Collection[str]) -> None:
    for digest in sorted(digests):
        # A statement of its own, so that the next sees any match that was being settled.
        connection.execute(select(rulesets.c.digest).filter_by(digest=digest).with_for_update())
        is_used = select(matches.c.number).filter_by(ruleset=digest).exists()
        connection.execute(rulesets.delete().filter_by(digest=digest).where(~is_used))
