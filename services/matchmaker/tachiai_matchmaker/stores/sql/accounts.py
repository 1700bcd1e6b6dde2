"""Accounts. An account's status is in the column `standing`."""

from dataclasses import asdict

from sqlalchemy import Connection, select

from tachiai_matchmaker.model.match import Player, house_bot_of
from tachiai_matchmaker.model.names import name_key, shapes_of
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql.tables import (
    erasures,
    insert_unless_there,
    name_shapes,
    players,
    programs,
)
from tachiai_shared.games import Json


def create(connection: Connection, player: Player, name: str, owner_id: str | None = None) -> bool:
    """Returns False, and the caller must roll back, if the name or one like it is taken."""
    shapes = sorted(shapes_of(name))
    row = asdict(player) | {"name_key": name_key(name), "standing": "active"}
    inserts = [(players, row | {"created_ms": now_ms(), "owner_id": owner_id})]
    inserts += [(name_shapes, {"shape": shape, "player_id": player.id}) for shape in shapes]
    return all(
        connection.scalar(insert_unless_there(connection, table).returning(table.c[0]), values)
        for table, values in inserts
    )


def active(
    connection: Connection, bot: bool | None, after: str, count: int, ids: list[str] | None = None
) -> list[Player]:
    """Active accounts in order of name key, after that one. `ids` narrows them down."""
    query = select(players).where(players.c.standing == "active")
    query = query.where(players.c.name_key > after if ids is None else players.c.id.in_(ids))
    if bot is not None:
        query = query.where(players.c.bot == bot)
    rows = connection.execute(query.order_by(players.c.name_key).limit(count))
    return [Player(row.id, row.name, row.bot) for row in rows]


def active_by_name(connection: Connection, names: list[str]) -> dict[str, Player]:
    """Returns the active accounts among those names, by `name_key`."""
    query = select(players).filter_by(standing="active")
    rows = connection.execute(query.where(players.c.name_key.in_(list(map(name_key, names)))))
    return {row.name_key: Player(row.id, row.name, row.bot) for row in rows}


def joined_player(id: str, name: str | None, bot: bool | None) -> Player:
    """Returns the player of an outer join with the accounts, among which no house bot is."""
    house_bot = house_bot_of(id)
    return Player(id, house_bot or name, bool(house_bot or bot))


def deleted_among(connection: Connection, ids: list[str]) -> list[str]:
    query = select(players.c.id).where(players.c.id.in_(ids), players.c.standing == "deleted")
    return list(connection.scalars(query))


def named(connection: Connection, name: str) -> Player | None:
    row = connection.execute(select(players).filter_by(name_key=name_key(name))).first()
    return None if row is None else Player(row.id, row.name, row.bot)


def is_taken(connection: Connection, name: str) -> bool:
    """Returns whether an account has that name, or one that looks like it."""
    alike = select(name_shapes.c.shape).where(name_shapes.c.shape.in_(shapes_of(name)))
    return bool(named(connection, name) or connection.scalar(alike))


def bot_named(connection: Connection, owner_id: str, name: str) -> Player | None:
    query = select(players).filter_by(owner_id=owner_id, name_key=name_key(name))
    row = connection.execute(query).first()
    return None if row is None else Player(row.id, row.name, row.bot)


def bots_of(connection: Connection, owner_id: str) -> dict[str, str]:
    """Returns the status of each of the owner's hosted bots by its id. None is deleted."""
    query = select(players.c.id, players.c.standing).filter_by(owner_id=owner_id)
    return dict(connection.execute(query.order_by(players.c.id)).all())


def retired_bots(connection: Connection, owner_id: str) -> list[str]:
    """Returns the ids of the owner's bots that have no program, the newest first."""
    query = select(players.c.id).filter_by(owner_id=owner_id, bot_version=None)
    return list(connection.scalars(query.order_by(players.c.created_ms.desc())))


def owners_of(connection: Connection, bot_ids: list[str]) -> dict[str, Player]:
    owners = players.alias()
    query = select(players.c.id, owners.c.id, owners.c.name, owners.c.bot).where(
        players.c.id.in_(bot_ids), owners.c.id == players.c.owner_id
    )
    return {id: Player(*owner) for id, *owner in connection.execute(query)} if bot_ids else {}


def playing_bots(connection: Connection, after: str, count: int) -> list[tuple[str, str]]:
    """Returns the name keys and ids of hosted bots that can play, in Redis's order of names."""
    is_sqlite = connection.dialect.name == "sqlite"
    name = players.c.name_key.collate("BINARY" if is_sqlite else "C")
    # Through the programs, so that it need not walk all the accounts.
    query = select(players.c.name_key, players.c.id).where(
        players.c.id.in_(select(programs.c.bot_id)), players.c.standing == "active", name > after
    )
    return [(key, id) for key, id in connection.execute(query.order_by(name).limit(count))]


def status_of(connection: Connection, player_id: str, lock: bool = False) -> str | None:
    query = select(players.c.standing).filter_by(id=player_id)
    status: str | None = connection.scalar(query.with_for_update() if lock else query)
    return status


def set_status(connection: Connection, player_id: str, status: str) -> None:
    """`deleted` also erases the name, and queues the account for the rest to be erased."""
    changes: Json = {"standing": status}
    if status == "deleted":
        name = connection.scalar(select(players.c.name).filter_by(id=player_id))
        own = name_shapes.c.shape.in_(shapes_of(name or "")) & (
            name_shapes.c.player_id == player_id
        )
        connection.execute(name_shapes.delete().where(own))
        connection.execute(insert_unless_there(connection, erasures), {"player_id": player_id})
        changes |= {"name": None, "name_key": None, "bot_version": None, "owner_id": None}
    connection.execute(players.update().where(players.c.id == player_id).values(changes))
