"""One-time codes, each stored as its hash."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Final

from sqlalchemy import Connection, func, select

from tachiai_matchmaker.model.codes import LIFE_SECONDS, Code
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql.tables import codes, insert_unless_there

MOST_FOR_A_PLAYER: Final = 20


def add(connection: Connection, code: Code) -> bool:
    """Returns False if its user code is in use. A player's oldest codes make room for it."""
    if code.player_id:
        own = select(codes.c.sha256).filter_by(player_id=code.player_id)
        oldest = own.order_by(codes.c.expires_ms.desc()).offset(MOST_FOR_A_PLAYER - 1)
        connection.execute(codes.delete().where(codes.c.sha256.in_(oldest.correlate(None))))
    insert = insert_unless_there(connection, codes).returning(codes.c.sha256)
    is_added = connection.scalar(insert, asdict(code)) is not None
    _delete_stale(connection)  # Last, so that nothing waits while it holds others' rows.
    return is_added


def find(connection: Connection, **wanted: str) -> Code | None:
    row = connection.execute(select(codes).filter_by(**wanted)).first()
    return None if row is None else Code(**row._mapping)


def advance(connection: Connection, code: Code, was: str) -> bool:
    """Stores the code as it is now, if it is still live and has that status. Only one call can."""
    live = codes.update().filter_by(sha256=code.sha256, status=was)
    statement = live.where(codes.c.expires_ms > now_ms()).values(asdict(code))
    return connection.execute(statement).rowcount == 1


def count_from(connection: Connection, address_hash: str) -> int:
    """Counts the device codes that have not expired."""
    query = select(func.count()).select_from(codes).filter_by(address=address_hash)
    return connection.scalar(query.where(codes.c.expires_ms > now_ms())) or 0


def delete(connection: Connection, player_id: str, makers: Collection[str] | None = None) -> None:
    """Deletes the codes that those tokens allowed, or all of the player's."""
    statement = codes.delete().filter_by(player_id=player_id)
    connection.execute(
        statement if makers is None else statement.where(codes.c.maker_id.in_(makers))
    )


def _delete_stale(connection: Connection) -> None:
    """An expired code stays a while, so that a device hears that it has expired."""
    stale = select(codes.c.sha256).where(codes.c.expires_ms < now_ms() - LIFE_SECONDS * 1000)
    some = stale.limit(100).with_for_update(skip_locked=True).correlate(None)
    connection.execute(codes.delete().where(codes.c.sha256.in_(some)))
