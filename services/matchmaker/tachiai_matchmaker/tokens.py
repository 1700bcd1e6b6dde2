"""Tokens: players' own, stored hashed, and the signed ones with which house bots act.

A token names its player, so that checking it is one read of that player's hash in Redis.
"""

import hmac
import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, func, select

from tachiai_matchmaker import quotas
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.ids import is_id, new_id, signature
from tachiai_matchmaker.match import Player
from tachiai_matchmaker.scripts import key
from tachiai_matchmaker.tables import players, tokens
from tachiai_matchmaker.times import now_ms, rfc3339
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    token_hash: str


@dataclass(frozen=True, slots=True)
class SeatPass:
    """Acts for one seat of one match, and is no player."""

    match: str
    seat: int


Caller = Account | SeatPass


def seat_token(secret: str, match: str, seat: int) -> str:
    return f"seat1.{match}.{seat}.{signature(secret, 'seat', match, str(seat))}"


def authenticate(context: Context, token: str, checked_later: bool = False) -> Caller | None:
    """With `checked_later`, a token that was good before passes: `confirm` it before any answer."""
    match token.split("."):
        case ["tachiai1", player_id, _] if is_id(player_id, "p"):
            token_hash = _hashed(token)
            if checked_later and (player := context.recent_tokens.get(token_hash)):
                return Account(player, token_hash)
            return _account_for(context, player_id, token_hash)
        case ["seat1", match_id, "0" | "1" as seat, _]:
            genuine = hmac.compare_digest(token, seat_token(context.secret, match_id, int(seat)))
            return SeatPass(match_id, int(seat)) if genuine else None
    return None


def confirm(context: Context, caller: Caller | None) -> None:
    """Raises if the caller's token has been revoked since it was authenticated."""
    if isinstance(caller, Account) and not _account_for(
        context, caller.player.id, caller.token_hash
    ):
        raise Problem("unauthorized", "This token has been revoked. Send one that is valid.")


def _account_for(context: Context, player_id: str, token_hash: str) -> Account | None:
    fields = ["card", "standing", _field(token_hash)]
    known: Any = context.redis.hmget(key("player", player_id), fields)
    card, standing, token = known if all(known) else _remember(context, player_id, token_hash)
    if token is None or standing == b"deleted":
        return None
    if standing != b"active":
        raise quotas.shut_out()
    player = Player(**orjson.loads(card))
    context.recent_tokens.keep(token_hash, player)
    return Account(player, token_hash)


def issue(connection: Connection, player_id: str, label: str | None) -> Json:
    token = f"tachiai1.{player_id}.{secrets.token_hex(24)}"
    row = {"id": new_id("k"), "label": label, "created_ms": now_ms(), "sha256": _hashed(token)}
    connection.execute(tokens.insert(), row | {"player_id": player_id})
    return _token_json(row, None) | {"token": token}


def add(context: Context, player: Player, label: str | None = None) -> Json:
    with writing(context.engine) as connection:
        standing = select(players.c.standing).filter_by(id=player.id).with_for_update()
        if connection.scalar(standing) != "active":
            raise quotas.shut_out()
        held = connection.scalar(select(func.count()).where(tokens.c.player_id == player.id))
        if 0 < quotas.TOKENS.allowed(context) <= (held or 0):
            raise quotas.TOKENS.refusal()
        return issue(connection, player.id, label)


def tokens_of(context: Context, account: Account) -> list[Json]:
    query = select(tokens).filter_by(player_id=account.player.id)
    with context.engine.connect() as connection:
        rows = connection.execute(query.order_by(tokens.c.created_ms.desc(), tokens.c.id))
        return [_token_json(row._asdict(), account.token_hash) for row in rows]


def remove(context: Context, player: Player, token_id: str) -> None:
    with writing(context.engine) as connection:
        if not revoke(context, connection, player.id, tokens.c.id == token_id):
            raise Problem("not_found", "You have no such token. `GET /v1/me/tokens` lists yours.")


def revoke(
    context: Context, connection: Connection, player_id: str, *which: ColumnElement[bool]
) -> int:
    """Redis is told before the transaction commits, so that no revoked token lives on there."""
    delete = tokens.delete().where(tokens.c.player_id == player_id, *which)
    hashes = connection.scalars(delete.returning(tokens.c.sha256)).all()
    context.run("player_revoke", player_id, *map(_field, hashes))
    return len(hashes)


def _remember(context: Context, player_id: str, token_hash: str) -> Any:
    query = select(players).join(tokens, tokens.c.player_id == players.c.id)
    query = query.where(tokens.c.player_id == player_id, tokens.c.sha256 == token_hash)
    with context.engine.connect() as connection:
        row = connection.execute(query).first()
    if row is None:
        return None, None, None
    card = orjson.dumps(Player(row.id, row.name, row.bot))
    return context.run("player_remember", player_id, card, row.standing, _field(token_hash))


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _field(token_hash: str) -> str:
    return f"token:{token_hash}"


def _token_json(row: Json, current_hash: str | None) -> Json:
    return {
        "id": row["id"],
        "label": row["label"],
        "created_at": rfc3339(row["created_ms"]),
        "current": row["sha256"] == current_hash,
    }
