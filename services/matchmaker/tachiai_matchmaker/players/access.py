"""What an account's owner does with the scope `account`: tokens and the password."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.passwords import hash_password, is_password
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.players import guesses, keyring, quotas
from tachiai_matchmaker.players.keyring import Keyring
from tachiai_matchmaker.stores.sql import codes, passwords, tokens
from tachiai_matchmaker.stores.sql.passwords import StoredPassword
from tachiai_matchmaker.stores.sql.tokens import StoredToken
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem, insufficient_scope
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.scopes import SCOPES, WHOLE, Rights, in_order

_KNOWN_ADDRESSES: Final = 5

Managed = tuple[Keyring, StoredToken]


@contextmanager
def managing(context: Context, account: Account) -> Iterator[Managed]:
    """Gives the locked keyring and the caller's token, if that has the scope `account` now."""
    with keyring.locked(context, account.player.id) as ring:
        ring.require_active()
        yield ring, ring.manager(account)


@contextmanager
def with_password(context: Context, account: Account, password: str | None) -> Iterator[Managed]:
    """Does as `managing` does, once the password is right or the account has none."""
    proven = prove(context, account, password)
    with managing(context, account) as (ring, token):
        require_unchanged(ring, proven)
        yield ring, token


def prove(
    context: Context, account: Account, password: str | None, field: str = "password"
) -> str | None:
    """Returns the hash that the password fits, or None if the account has no password."""
    with keyring.reading(context, account.player.id) as ring:
        token, stored = ring.manager(account), passwords.find(ring.connection, ring.player_id)
    if stored is None:
        return None
    if password is None:
        raise Problem("password_required", f"This account has a password. Send it as `{field}`.")
    with guesses.confirming(context, token.id):
        if not run_aside(is_password, stored.argon2, password):
            raise _wrong_password()
    return stored.argon2


def require_unchanged(ring: Keyring, proven: str | None) -> StoredPassword | None:
    """A hash is checked outside the lock, so the password may have changed since."""
    stored = passwords.find(ring.connection, ring.player_id)
    if (stored and stored.argon2) != proven:
        raise _wrong_password()
    return stored


def save_password(ring: Keyring, argon2: str, address: str, earlier: StoredPassword | None) -> None:
    """Also notes the address's hash as one that knows the password."""
    addresses = dict.fromkeys([address, *(earlier.addresses if earlier else ())])
    known = StoredPassword(argon2, list(addresses)[:_KNOWN_ADDRESSES])
    passwords.save(ring.connection, ring.player_id, known)


def require_whole(token: StoredToken) -> None:
    """For what leads to a token with every scope and no expiry."""
    if within(token, WHOLE.scopes, None) != WHOLE:
        raise Problem("forbidden", "A token that expires cannot do this. Use one that does not.")


def within(maker: StoredToken, scopes: Sequence[str], seconds: int | None) -> Rights:
    """Returns a new token's rights. It ends no later than its maker, and may not be wider."""
    for scope in scopes:
        if scope not in maker.rights.scopes:
            raise insufficient_scope(scope, "No token can lead to a wider one.")
    ends = [seconds and now_ms() + seconds * 1000, maker.expires_ms]
    return Rights(in_order(scopes), min(filter(None, ends), default=None))


def set_password(
    context: Context,
    account: Account,
    address: str,
    password: str,
    current: str | None = None,
    sign_out_others: bool = False,
) -> None:
    proven = prove(context, account, current, "current")
    argon2 = run_aside(hash_password, password)
    with managing(context, account) as (ring, own):
        earlier = require_unchanged(ring, proven)
        others = [token for token in ring.listed if token.id != own.id]
        if earlier is None:
            require_whole(own)
            for token in others:  # They may have been pasted into strangers' clients.
                kept = [scope for scope in token.rights.scopes if scope != "account"]
                tokens.change(ring.connection, token.id, scopes=" ".join(kept))
        if sign_out_others:
            ring.revoke([token.id for token in others])
        codes.delete(ring.connection, ring.player_id)
        save_password(ring, argon2, quotas.hashed(context, address, ring.player_id), earlier)


def describe(context: Context, account: Account) -> Json:
    with keyring.reading(context, account.player.id) as ring:
        has_password = passwords.find(ring.connection, ring.player_id) is not None
    return {"token": ring.as_json(ring.of(account), True), "has_password": has_password}


def list_tokens(context: Context, account: Account) -> list[Json]:
    with keyring.reading(context, account.player.id) as ring:
        own = ring.manager(account)
    return [ring.as_json(token, token.id == own.id) for token in ring.listed]


def add_token(
    context: Context,
    account: Account,
    label: str | None = None,
    scopes: Sequence[str] = tuple(SCOPES),
    expires_in: int | None = None,
    password: str | None = None,
) -> Json:
    can_manage = "account" in scopes
    guard = with_password(context, account, password) if can_manage else managing(context, account)
    with guard as (ring, maker):
        rights = within(maker, scopes, expires_in)
        quotas.TOKENS.check(context, len(ring.own))
        return ring.issue(label, rights)


def remove_token(context: Context, account: Account, token_id: str) -> None:
    with managing(context, account) as (ring, _):
        if all(token.id != token_id for token in ring.listed):
            raise Problem("not_found", "You have no such token. `GET /v1/me/tokens` lists yours.")
        ring.revoke([token_id])


def _wrong_password() -> Problem:
    return Problem("wrong_password", "That is not this account's password.")
