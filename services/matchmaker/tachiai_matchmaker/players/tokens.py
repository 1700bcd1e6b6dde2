"""Checks tokens: players' own, stored hashed, and the signed ones with which workers act.

A token names its player, so that checking it is one read of that player's hash in Redis.
"""

import hmac

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account, Caller, ProgramPass, SeatPass
from tachiai_matchmaker.model.ids import is_id, secret_hash, signature
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.redis.players import TokenHolder
from tachiai_matchmaker.stores.sql import tokens
from tachiai_shared.http.problems import Problem
from tachiai_shared.scopes import Rights, rights_of


def seat_token(secret: str, match: str, seat: int) -> str:
    return f"seat1.{match}.{seat}.{signature(secret, 'seat', match, str(seat))}"


def program_token(secret: str, program: str) -> str:
    return f"program1.{program}.{signature(secret, 'program', program)}"


def player_named_by(token: str) -> str | None:
    """Returns the id in a player's token, which may not be genuine."""
    match token.split("."):
        case ["tachiai1", id, _] | ["tachiai2", id, _, _, _] if is_id(id, "p"):
            return id
    return None


def authenticate(context: Context, token: str) -> Caller | None:
    if player_id := player_named_by(token):
        return _account_for(context, player_id, secret_hash(token), rights_of(token))
    match token.split("."):
        case ["seat1", match_id, seat, _] if len(seat) == 1 and seat.isdigit():
            genuine = hmac.compare_digest(token, seat_token(context.secret, match_id, int(seat)))
            return SeatPass(match_id, int(seat)) if genuine else None
        case ["program1", program, _]:
            genuine = hmac.compare_digest(token, program_token(context.secret, program))
            return ProgramPass(program) if genuine else None
    return None


def recall(context: Context, token: str) -> Account | None:
    """The account of a token that was valid lately. `confirm` it before any answer."""
    player = _unrevoked_holder(context, token_hash := secret_hash(token))
    if player is None or has_expired(rights := rights_of(token)):
        return None
    return _noted(context, player, token_hash, rights)


def confirm(context: Context, caller: Caller | None) -> None:
    """Raises if the caller's token has expired or been revoked since it was authenticated."""
    if isinstance(caller, Account) and not _account_for(
        context, caller.player.id, caller.token_hash, caller.rights
    ):
        raise revoked()
    note_presence(context, caller)


def recheck(context: Context, caller: Caller | None) -> None:
    """Does as `confirm`, but only as of the last news, and so seldom needs Redis.

    Revocations and moves arrive in order, so this is enough before showing a move from the news.
    """
    if isinstance(caller, Account):
        is_valid = context.news.is_listening and _unrevoked_holder(context, caller.token_hash)
        if not is_valid or has_expired(caller.rights):
            confirm(context, caller)
        note_presence(context, caller)


def note_presence(context: Context, caller: Caller | None) -> None:
    if isinstance(caller, Account) and caller.attends:
        context.presence.note(caller.player)


def not_a_player() -> Problem:
    return Problem("unauthorized", "This token is for one seat or program. Send a player's token.")


def revoked() -> Problem:
    return Problem("unauthorized", "This token has expired or been revoked. Send a valid one.")


def has_expired(rights: Rights) -> bool:
    return rights.expires_ms is not None and rights.expires_ms <= now_ms()


def _account_for(
    context: Context, player_id: str, token_hash: str, rights: Rights
) -> Account | None:
    if has_expired(rights):
        return None
    epoch = context.news.epoch(player_id)
    holder = context.players.holder_of(player_id, token_hash)
    holder = holder or _holder_in_sql(context, player_id, token_hash)
    if holder is None or holder.status != "active":
        context.recent_tokens.forget(token_hash)
        if holder is None or holder.status == "deleted":
            return None
        raise quotas.shut_out()
    context.recent_tokens.keep(token_hash, (holder.player, epoch))
    return _noted(context, holder.player, token_hash, rights)


def _noted(context: Context, player: Player, token_hash: str, rights: Rights) -> Account:
    context.token_uses.note(player.id, token_hash)
    return Account(player, token_hash, rights)


def _unrevoked_holder(context: Context, token_hash: str) -> Player | None:
    recent = context.recent_tokens.get(token_hash)
    return recent[0] if recent and recent[1] == context.news.epoch(recent[0].id) else None


def _holder_in_sql(context: Context, player_id: str, token_hash: str) -> TokenHolder | None:
    with context.engine.connect() as connection:
        found = tokens.holder_of(connection, player_id, token_hash)
    return None if found is None else context.players.remember(*found, token_hash)
