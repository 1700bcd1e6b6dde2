"""Turns a code that a player has allowed into an application's token."""

from dataclasses import replace
from typing import Final

from authlib.oauth2.rfc6749 import InvalidGrantError

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.codes import Code
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.oauth.applications import origin_of
from tachiai_matchmaker.players import access, keyring
from tachiai_matchmaker.players.keyring import Keyring
from tachiai_matchmaker.stores.sql import codes
from tachiai_matchmaker.stores.sql.tokens import StoredToken
from tachiai_shared.games import Json
from tachiai_shared.scopes import Rights

TOKEN_SECONDS: Final = 365 * 24 * 3600
#: Applications' tokens are counted apart from a player's own, so neither crowds the other out.
MOST_TOKENS: Final = 20


def allowed(code: Code, player_id: str, maker: StoredToken) -> Code:
    """Returns the code as a player's token has allowed it."""
    ends = access.within(maker, (code.scope or "").split(), TOKEN_SECONDS).expires_ms
    return replace(
        code, status="allowed", player_id=player_id, maker_id=maker.id, token_expires_ms=ends
    )


def new_token(code: Code) -> Json:
    """Returns the token endpoint's answer. The token is good only once `redeem` has stored it."""
    return {
        "access_token": keyring.new_text(str(code.player_id), _rights(code)),
        "token_type": "Bearer",
        "scope": code.scope,
        "expires_in": max(0, (code.token_expires_ms or 0) - now_ms()) // 1000,
    }


def redeem(context: Context, code: Code, text: str) -> None:
    """Uses the code up and stores the token, in one transaction.

    An application's code that comes again may have been stolen, so its first token is revoked.
    """
    with keyring.locked(context, str(code.player_id)) as ring:
        stored = codes.find(ring.connection, sha256=code.sha256)
        if stored and stored.status == "allowed" and ring.is_active:
            used = replace(stored, status="used", token_id=_issue(ring, stored, text))
            if not codes.advance(ring.connection, used, "allowed"):
                raise InvalidGrantError("The code has expired.")
            return
        if stored and stored.kind == "app" and stored.token_id:
            ring.revoke([stored.token_id])
    raise InvalidGrantError("The code has been used or withdrawn.")


def _issue(ring: Keyring, code: Code, text: str) -> str:
    """At the limit, it first drops the application's own stalest token, or else anybody's."""
    name, origin = code.client_id, origin_of(code.redirect_uri)
    granted = [token for token in ring.listed if token.application]
    same = [it for it in granted if (it.application, it.application_origin) == (name, origin)]
    ring.drop_stalest(same or granted, len(granted) + 1 - MOST_TOKENS)
    issued = ring.issue(name, _rights(code), text, application=name, application_origin=origin)
    return str(issued["id"])


def _rights(code: Code) -> Rights:
    return Rights(tuple((code.scope or "").split()), code.token_expires_ms)
