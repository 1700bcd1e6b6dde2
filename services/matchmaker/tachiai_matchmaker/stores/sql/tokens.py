"""Players' tokens, each stored as its hash."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.stores.sql.tables import players, tokens
from tachiai_shared.scopes import WHOLE, Rights


class StoredToken(NamedTuple):
    id: str
    sha256: str
    label: str | None
    created_ms: int
    #: With spaces between them, or None for all.
    scopes: str | None = None
    expires_ms: int | None = None
    used_ms: int | None = None
    is_session: bool = False
    application: str | None = None
    application_origin: str | None = None
    #: Set on the token that a cookie gives. It has its parent's rights, and ends with it.
    parent_id: str | None = None

    @property
    def rights(self) -> Rights:
        return Rights(tuple(self.scopes.split()) if self.scopes else WHOLE.scopes, self.expires_ms)


def holder_of(connection: Connection, player_id: str, token_hash: str) -> tuple[Player, str] | None:
    """Returns the player and its status, if it has that token."""
    query = select(players).join(tokens, tokens.c.player_id == players.c.id)
    query = query.where(tokens.c.player_id == player_id, tokens.c.sha256 == token_hash)
    row = connection.execute(query).first()
    return None if row is None else (Player(row.id, row.name, row.bot), row.standing)


def add(connection: Connection, player_id: str, token: StoredToken) -> None:
    connection.execute(tokens.insert(), token._asdict() | {"player_id": player_id})


def of_player(connection: Connection, player_id: str) -> list[StoredToken]:
    """Returns the newest first."""
    query = select(*(tokens.c[name] for name in StoredToken._fields)).filter_by(player_id=player_id)
    rows = connection.execute(query.order_by(tokens.c.created_ms.desc(), tokens.c.id))
    return [StoredToken(*row) for row in rows]


def change(connection: Connection, token_id: str, **changes: object) -> None:
    connection.execute(tokens.update().filter_by(id=token_id).values(changes))


def delete(connection: Connection, player_id: str, ids: Collection[str]) -> list[str]:
    """Deletes those tokens with their cookies' own, and returns the hashes of all."""
    chosen = tokens.c.id.in_(ids) | tokens.c.parent_id.in_(ids)
    statement = tokens.delete().where(tokens.c.player_id == player_id, chosen)
    return list(connection.scalars(statement.returning(tokens.c.sha256)))


def note_uses(connection: Connection, uses: Mapping[tuple[str, str], int]) -> None:
    """Takes times by player and hash. It skips locked rows, so that it cannot deadlock."""
    free = select(tokens.c.id).filter_by(player_id=bindparam("player"), sha256=bindparam("hash"))
    is_free = tokens.c.id.in_(free.with_for_update(skip_locked=True).correlate(None))
    rows = [{"player": player, "hash": hash, "ms": ms} for (player, hash), ms in uses.items()]
    connection.execute(tokens.update().where(is_free).values(used_ms=bindparam("ms")), rows)
