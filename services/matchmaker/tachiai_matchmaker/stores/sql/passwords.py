"""Passwords' hashes."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from tachiai_matchmaker.stores.sql.tables import passwords


class StoredPassword(NamedTuple):
    argon2: str
    #: Hashes of the addresses from which it was last set or given, the latest first.
    addresses: list[str]


def find(connection: Connection, player_id: str) -> StoredPassword | None:
    row = connection.execute(select(passwords).filter_by(player_id=player_id)).first()
    return None if row is None else StoredPassword(row.argon2, row.addresses.split())


def save(connection: Connection, player_id: str, password: StoredPassword) -> None:
    """The caller holds the player's lock."""
    delete(connection, player_id)
    row = {"argon2": password.argon2, "addresses": " ".join(password.addresses)}
    connection.execute(passwords.insert(), row | {"player_id": player_id})


def delete(connection: Connection, player_id: str) -> None:
    connection.execute(passwords.delete().filter_by(player_id=player_id))
