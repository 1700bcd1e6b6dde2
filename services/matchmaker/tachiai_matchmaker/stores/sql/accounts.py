"""Accounts. An account's status is in the column `standing`."""

from dataclasses import asdict

from sqlalchemy import Connection, select

from tachiai_matchmaker.model.match import Player, house_bot_of
from tachiai_matchmaker.model.names import name_key, shapes_of
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql.tables import erasures, insert_unless_there, name_shapes, players
from tachiai_shared.games import Json


def create(connection: Connection, player: Player, name: str) -> bool:
    """Returns False, and the caller must roll back, if the name or one like it is taken."""
    shapes = sorted(shapes_of(name))
    row = asdict(player) | {"name_key": name_key(name), "standing": "active"}
    inserts = [(players, row | {"created_ms": now_ms()})]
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
        changes |= {"name": None, "name_key": None, "bot_version": None}
    connection.execute(players.update().where(players.c.id == player_id).values(changes))
