"""Play links. A closed one keeps its row for a while, but not its ruleset."""

from typing import Final

from sqlalchemy import ColumnElement, Connection, select

from tachiai_matchmaker.model.link import Link
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.stores.sql.tables import links, players

#: An account's closed links that are remembered, so that their visitors are told what happened.
CLOSED_KEPT: Final = 100


def find(connection: Connection, id: str) -> Link | None:
    return next(iter(_read(connection, links.c.id == id)), None)


def open_of(connection: Connection, owner_id: str) -> list[Link]:
    """Returns the account's open links, the newest first."""
    return _read(connection, (links.c.owner_id == owner_id) & links.c.closed_ms.is_(None))


def save(connection: Connection, link: Link) -> None:
    """Adds the link, or gives a stored one its new ruleset and name."""
    rules = {"ruleset": link.ruleset, "ruleset_name": link.ruleset_name}
    if not connection.execute(links.update().filter_by(id=link.id), rules).rowcount:
        fixed = {"id": link.id, "owner_id": link.owner.id, "game": link.game}
        connection.execute(links.insert(), rules | fixed | {"created_ms": link.created_ms})


def close(connection: Connection, link: Link, now_ms: int) -> None:
    changes = {"ruleset": None, "closed_ms": now_ms}
    connection.execute(links.update().filter_by(id=link.id, closed_ms=None), changes)
    closed = select(links.c.id).filter_by(owner_id=link.owner.id, ruleset=None)
    oldest = closed.order_by(links.c.closed_ms.desc()).offset(CLOSED_KEPT)
    connection.execute(links.delete().where(links.c.id.in_(oldest)))


def delete_all(connection: Connection, owner_id: str) -> list[str]:
    """Deletes the account's links, and returns the ids of those that were open."""
    delete = links.delete().filter_by(owner_id=owner_id).returning(links.c.id, links.c.closed_ms)
    return [id for id, closed_ms in connection.execute(delete) if closed_ms is None]


def _read(connection: Connection, which: ColumnElement[bool]) -> list[Link]:
    query = select(links, players.c.name, players.c.bot).where(which)
    query = query.join(players, players.c.id == links.c.owner_id)
    return [
        Link(
            row.id,
            row.game,
            row.ruleset,
            row.ruleset_name,
            Player(row.owner_id, row.name, row.bot),
            row.created_ms,
        )
        for row in connection.execute(query.order_by(links.c.created_ms.desc(), links.c.id))
    ]
