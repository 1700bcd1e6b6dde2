"""One player's tokens, as a transaction sees and changes them."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.ids import new_id, secret_hash
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.players.tokens import has_expired, revoked
from tachiai_matchmaker.stores.sql import accounts, codes, passwords, tokens
from tachiai_matchmaker.stores.sql.tokens import StoredToken
from tachiai_shared.games import Json
from tachiai_shared.http.problems import insufficient_scope
from tachiai_shared.scopes import WHOLE, Rights, token_text
from tachiai_shared.storage.sql import writing

_SIGN_IN: Final = "Setting the password took it away, so sign in with that."


class Keyring:
    """To change it, get it from `locked`."""

    def __init__(
        self, context: Context, connection: Connection, player_id: str, status: str | None = None
    ) -> None:
        """`status` is the account's, as it was read with the lock."""
        self._context, self.connection, self.player_id = context, connection, player_id
        self.is_active = status == "active"
        self.all = tokens.of_player(connection, player_id)

    @property
    def listed(self) -> list[StoredToken]:
        """The newest first, without the expired and the cookies' own."""
        return [it for it in self.all if not (it.parent_id or has_expired(it.rights))]

    @property
    def own(self) -> list[StoredToken]:
        """Those that are no application's, which count towards the quota."""
        return [it for it in self.listed if it.application is None]

    def find(self, token_hash: str) -> StoredToken | None:
        """A cookie's token stands for its parent."""
        ids = [it.parent_id or it.id for it in self.all if it.sha256 == token_hash]
        return next((it for it in self.listed if it.id in ids), None)

    def of(self, account: Account) -> StoredToken:
        if (token := self.find(account.token_hash)) is None:
            raise revoked()
        return token

    def manager(self, account: Account) -> StoredToken:
        """Returns the caller's token, if it still has the scope `account`."""
        if "account" not in (token := self.of(account)).rights.scopes:
            raise insufficient_scope("account", _SIGN_IN)
        return token

    def require_active(self) -> None:
        if not self.is_active:
            raise quotas.shut_out()

    def issue(
        self, label: str | None, rights: Rights = WHOLE, text: str | None = None, **more: Any
    ) -> Json:
        """Stores a new token, and returns it with its text. `more` has fields of `StoredToken`."""
        now = self._context.steady_clock.now_ms()  # So that a wrong wall clock deletes nothing.
        self.revoke([it.id for it in self.all if it.expires_ms and it.expires_ms <= now])
        text = text or new_text(self.player_id, rights)
        scopes = None if rights.scopes == WHOLE.scopes else " ".join(rights.scopes)
        stored = StoredToken(
            new_id("k"), secret_hash(text), label, now_ms(), scopes, rights.expires_ms, **more
        )
        tokens.add(self.connection, self.player_id, stored)
        self.all.insert(0, stored)
        return self.as_json(stored) | {"token": text}

    def revoke(self, ids: Collection[str]) -> None:
        """Also ends their cookies and codes. Redis is told first, so that none lives on there."""
        if not ids:
            return
        hashes = tokens.delete(self.connection, self.player_id, ids)
        codes.delete(self.connection, self.player_id, ids)
        self._context.players.revoke(self.player_id, hashes)
        for token_hash in hashes:  # Or its holder could still spend the account's budget.
            self._context.recent_tokens.forget(token_hash)
        self.all = [it for it in self.all if it.sha256 not in hashes]

    def drop_stalest(self, among: list[StoredToken], count: int) -> None:
        """Revokes so many of those, if there are so many: the least recently used first."""
        by_use = sorted(among, key=lambda token: self.last_use(token) or token.created_ms)
        self.revoke([token.id for token in by_use[: max(0, count)]])

    def clear(self) -> None:
        """Ends every way into the account."""
        self.revoke([token.id for token in self.all])
        codes.delete(self.connection, self.player_id)
        passwords.delete(self.connection, self.player_id)

    def last_use(self, token: StoredToken) -> int:
        """Returns 0 for a token that has never been used."""
        uses = self._context.token_uses
        family = [it for it in self.all if token.id in (it.id, it.parent_id)]
        return max(max(it.used_ms or 0, uses.latest(self.player_id, it.sha256)) for it in family)

    def as_json(self, token: StoredToken, is_current: bool = False) -> Json:
        application = {"name": token.application, "origin": token.application_origin}
        return {
            "id": token.id,
            "label": token.label,
            "created_at": rfc3339(token.created_ms),
            "current": is_current,
            "scopes": list(token.rights.scopes),
            "expires_at": token.expires_ms and rfc3339(token.expires_ms),
            "last_used_at": rfc3339(used) if (used := self.last_use(token)) else None,
            "session": token.is_session,
            "application": application if token.application else None,
        }


@contextmanager
def locked(context: Context, player_id: str) -> Iterator[Keyring]:
    """Every change to a player's tokens, codes or password is made under this lock."""
    with writing(context.engine) as connection:
        status = accounts.status_of(connection, player_id, lock=True)
        yield Keyring(context, connection, player_id, status)


@contextmanager
def reading(context: Context, player_id: str) -> Iterator[Keyring]:
    with context.engine.connect() as connection:
        yield Keyring(context, connection, player_id)


def new_text(player_id: str, rights: Rights) -> str:
    return token_text(player_id, rights, secrets.token_hex(24))
