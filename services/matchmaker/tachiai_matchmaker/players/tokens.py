"""Tokens: players' own, stored hashed, and the signed ones with which house bots act.

A token names its player, so that checking it is one read of that player's hash in Redis.
"""

import hmac
import secrets
from hashlib import sha256

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account, Caller, SeatPass
from tachiai_matchmaker.model.ids import is_id, new_id, signature
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.redis.players import TokenHolder
from tachiai_matchmaker.stores.sql import accounts
from tachiai_matchmaker.stores.sql.accounts import StoredToken
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing


def seat_token(secret: str, match: str, seat: int) -> str:
    return f"seat1.{match}.{seat}.{signature(secret, 'seat', match, str(seat))}"


def authenticate(context: Context, token: str) -> Caller | None:
    match token.split("."):
        case ["tachiai1", player_id, _] if is_id(player_id, "p"):
            return _account_for(context, player_id, _hashed(token))
        case ["seat1", match_id, seat, _] if len(seat) == 1 and seat.isdigit():
            genuine = hmac.compare_digest(token, seat_token(context.secret, match_id, int(seat)))
            return SeatPass(match_id, int(seat)) if genuine else None
    return None


def recall(context: Context, token: str) -> Account | None:
    """The account of a token that was valid lately. `confirm` it before any answer."""
    if (player := context.recent_tokens.get(token_hash := _hashed(token))) is None:
        return None
    context.presence.note(player)
    return Account(player, token_hash)


def confirm(context: Context, caller: Caller | None) -> None:
    """Raises if the caller's token has been revoked since it was authenticated."""
    if isinstance(caller, Account) and not _account_for(
        context, caller.player.id, caller.token_hash
    ):
        raise Problem("unauthorized", "This token has been revoked. Send one that is valid.")


def derived(secret: str, player_id: str, request_key: str) -> str:
    """A token that the same request can be given again."""
    return f"tachiai1.{player_id}.{signature(secret, 'token', player_id, request_key)[:48]}"


def issued_at(connection: Connection, player_id: str, token: str) -> int | None:
    stored = {it.sha256: it.created_ms for it in accounts.tokens_of(connection, player_id)}
    return stored.get(_hashed(token))


def issue(
    connection: Connection, player_id: str, label: str | None, token: str | None = None
) -> Json:
    token = token or f"tachiai1.{player_id}.{secrets.token_hex(24)}"
    stored = StoredToken(new_id("k"), _hashed(token), label, now_ms())
    accounts.add_token(connection, player_id, stored)
    return _token_json(stored, None) | {"token": token}


def add(context: Context, player: Player, label: str | None = None) -> Json:
    with writing(context.engine) as connection:
        if accounts.status_of(connection, player.id, lock=True) != "active":
            raise quotas.shut_out()
        quotas.TOKENS.check(context, len(accounts.tokens_of(connection, player.id)))
        return issue(connection, player.id, label)


def tokens_of(context: Context, account: Account) -> list[Json]:
    with context.engine.connect() as connection:
        stored = accounts.tokens_of(connection, account.player.id)
    return [_token_json(token, account.token_hash) for token in stored]


def remove(context: Context, player: Player, token_id: str) -> None:
    with writing(context.engine) as connection:
        if not revoke(context, connection, player.id, token_id):
            raise Problem("not_found", "You have no such token. `GET /v1/me/tokens` lists yours.")


def revoke(
    context: Context, connection: Connection, player_id: str, token_id: str | None = None
) -> int:
    """Revoke one token, or all. Redis is told before the commit, so that none lives on there."""
    hashes = accounts.delete_tokens(connection, player_id, token_id)
    context.players.revoke(player_id, hashes)
    for token_hash in hashes:  # Or its holder could still spend the account's budget.
        context.recent_tokens.forget(token_hash)
    return len(hashes)


def _account_for(context: Context, player_id: str, token_hash: str) -> Account | None:
    holder = context.players.holder_of(player_id, token_hash)
    holder = holder or _holder_in_sql(context, player_id, token_hash)
    if holder is None or holder.status != "active":
        context.recent_tokens.forget(token_hash)
        if holder is None or holder.status == "deleted":
            return None
        raise quotas.shut_out()
    context.recent_tokens.keep(token_hash, holder.player)
    context.presence.note(holder.player)
    return Account(holder.player, token_hash)


def _holder_in_sql(context: Context, player_id: str, token_hash: str) -> TokenHolder | None:
    with context.engine.connect() as connection:
        found = accounts.holder_of(connection, player_id, token_hash)
    return None if found is None else context.players.remember(*found, token_hash)


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _token_json(token: StoredToken, current_hash: str | None) -> Json:
    return {
        "id": token.id,
        "label": token.label,
        "created_at": rfc3339(token.created_ms),
        "current": token.sha256 == current_hash,
    }
