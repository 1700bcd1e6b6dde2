"""What hosted bots printed and raised in settled matches, as JSON in zlib."""

import zlib
from typing import Final

import orjson
from sqlalchemy import Connection, func, select

from tachiai_matchmaker.model.match import Summary
from tachiai_matchmaker.stores.sql.tables import insert_unless_there, program_logs, programs
from tachiai_shared.games import Json

#: Of one owner's logs.
MOST_BYTES: Final = 16 * 2**20
#: What a log counts for besides its content. It also bounds the number of an owner's rows.
_ROW_BYTES: Final = 2000


def packed(log: Json) -> bytes:
    return zlib.compress(orjson.dumps(log), 3)


def size_of(content: bytes) -> int:
    return _ROW_BYTES + len(content)


def add(connection: Connection, summary: Summary, seat: int, content: bytes) -> None:
    """The owner's oldest logs make room. A bot that has no program left keeps no log."""
    bot_id, columns = summary.terms.seats[seat].player.id, program_logs.c
    owner_id = connection.scalar(select(programs.c.owner_id).filter_by(bot_id=bot_id).limit(1))
    if owner_id is None:
        return
    row = {"bot_id": bot_id, "match": summary.terms.id, "owner_id": owner_id}
    row |= {"created_us": summary.created_us, "size": size_of(content), "content": content}
    connection.execute(insert_unless_there(connection, program_logs), row)
    own = columns.owner_id == owner_id
    over = (connection.scalar(select(func.sum(columns.size)).where(own)) or 0) - MOST_BYTES
    if over > 0:
        oldest = select(columns.created_us, columns.size).where(own).order_by(columns.created_us)
        last = 0
        for created_us, size in connection.execute(oldest.limit(over // _ROW_BYTES + 1)).all():
            if over > 0:
                last, over = created_us, over - size
        connection.execute(program_logs.delete().where(own, columns.created_us <= last))


def find(connection: Connection, bot_id: str, match: str) -> Json | None:
    query = select(program_logs.c.content).filter_by(bot_id=bot_id, match=match)
    content = connection.scalar(query)
    return None if content is None else dict(orjson.loads(zlib.decompress(content)))


def delete_all(connection: Connection, player_id: str) -> None:
    """Deletes an owner's logs, or a bot's."""
    which = (program_logs.c.owner_id == player_id) | (program_logs.c.bot_id == player_id)
    connection.execute(program_logs.delete().where(which))
