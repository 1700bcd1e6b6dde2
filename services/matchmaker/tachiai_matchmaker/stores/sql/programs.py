"""Uploaded programs. Only `source_of` reads a source."""

import zlib
from collections.abc import Collection
from dataclasses import asdict, fields
from typing import Final

import orjson
from sqlalchemy import ColumnElement, Connection, func, select

from tachiai_matchmaker.model.programs import Upload
from tachiai_matchmaker.stores.sql.tables import players, programs
from tachiai_matchmaker.stores.sql.tournament_tables import entrants, tournaments

_UPLOADS: Final = select(*(programs.c[it.name] for it in fields(Upload))).order_by(
    programs.c.number.desc()
)
_LISTS: Final = ("games", "accept")


def packed(files: dict[str, str]) -> bytes:
    return zlib.compress(orjson.dumps(files))


def add(connection: Connection, upload: Upload, source: bytes) -> None:
    """`source` is what `packed` returns."""
    row = asdict(upload) | {name: orjson.dumps(getattr(upload, name)).decode() for name in _LISTS}
    connection.execute(programs.insert(), row | {"source": source})


def find(connection: Connection, id: str) -> Upload | None:
    return next(iter(_uploads(connection, programs.c.id == id)), None)


def source_of(connection: Connection, id: str) -> bytes | None:
    """Returns its files as JSON."""
    source = connection.scalar(select(programs.c.source).filter_by(id=id))
    return None if source is None else zlib.decompress(source)


def of_owner(connection: Connection, owner_id: str) -> list[Upload]:
    """The newest first."""
    return _uploads(connection, programs.c.owner_id == owner_id)


def playable(connection: Connection, bot_ids: Collection[str]) -> dict[str, dict[str, Upload]]:
    """Returns each bot's accepted programs by id, the newest first. A banned bot has none."""
    found: dict[str, dict[str, Upload]] = {id: {} for id in bot_ids}
    if bot_ids:
        active = select(players.c.id).where(
            players.c.id.in_(bot_ids), players.c.standing == "active"
        )
        for upload in _uploads(connection, programs.c.bot_id.in_(active)):
            found[upload.bot_id or ""][upload.id] = upload
    return found


def next_to_check(connection: Connection) -> list[Upload]:
    """Returns each active owner's oldest program that has no verdict."""
    oldest = (
        select(func.min(programs.c.number))
        .join(players, players.c.id == programs.c.owner_id)
        .where(programs.c.status == "checking", players.c.standing == "active")
        .group_by(programs.c.owner_id)
    )
    return _uploads(connection, programs.c.number.in_(oldest))[::-1]


def in_running_tournaments(connection: Connection, bot_id: str) -> set[str]:
    query = select(entrants.c.program).filter_by(player_id=bot_id)
    running = query.join(tournaments, tournaments.c.id == entrants.c.tournament_id)
    return set(connection.scalars(running.where(tournaments.c.status == "running")))


def accept(connection: Connection, id: str, bot_id: str) -> None:
    connection.execute(programs.update().filter_by(id=id).values(status="accepted", bot_id=bot_id))


def reject(connection: Connection, id: str, error: str) -> None:
    connection.execute(programs.update().filter_by(id=id).values(status="rejected", error=error))


def delete(connection: Connection, ids: Collection[str]) -> None:
    if ids:
        connection.execute(programs.delete().where(programs.c.id.in_(ids)))


def delete_all(connection: Connection, player_id: str) -> int:
    """Deletes an owner's programs, or a bot's, and returns how many."""
    which = (programs.c.owner_id == player_id) | (programs.c.bot_id == player_id)
    return connection.execute(programs.delete().where(which)).rowcount


def _uploads(connection: Connection, which: ColumnElement[bool]) -> list[Upload]:
    return [
        Upload(**dict(row) | {name: orjson.loads(row[name]) for name in _LISTS})
        for row in connection.execute(_UPLOADS.where(which)).mappings()
    ]
