"""The cookie with which the page gets a token again, after its storage has been erased.

A cookie is a secret from which one token follows. That token is stored as a child of the one that
asked for the cookie, so the two are listed and revoked as one. Redeeming writes nothing, so tabs
cannot undo each other, and a key that is also in use elsewhere goes on working.
"""

import secrets
from dataclasses import asdict
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.ids import secret_hash
from tachiai_matchmaker.players import access, keyring, tokens
from tachiai_matchmaker.stores.sql import tokens as stored_tokens
from tachiai_shared.games import Json
from tachiai_shared.scopes import WHOLE, token_text

#: One key may have been pasted into several browsers.
MOST_FOR_A_TOKEN: Final = 10


def cookie_for(context: Context, account: Account, held: str | None) -> str:
    """Returns the cookie that the browser holds if it is this token's, and else a new one."""
    player_id = account.player.id
    with keyring.reading(context, player_id) as ring:
        if held and ring.find(held_hash := secret_hash(_token_of(held))) == ring.manager(account):
            context.token_uses.note(player_id, held_hash)
            return held
    cookie = f"{player_id}.{secrets.token_hex(24)}"
    with access.managing(context, account) as (ring, parent):
        access.require_whole(parent)
        siblings = [it for it in ring.all if it.parent_id == parent.id]
        idle = [it for it in siblings if it.sha256 != account.token_hash]
        ring.drop_stalest(idle, len(siblings) + 1 - MOST_FOR_A_TOKEN)
        ring.issue(None, text=_token_of(cookie), parent_id=parent.id)
        stored_tokens.change(ring.connection, parent.id, is_session=True)
    return cookie


def redeem(context: Context, cookie: str) -> Json | None:
    """Returns the player with a token, or None if the cookie has ended."""
    account = tokens.authenticate(context, token := _token_of(cookie))
    return asdict(account.player) | {"token": token} if isinstance(account, Account) else None


def _token_of(cookie: str) -> str:
    return token_text(cookie.partition(".")[0], WHOLE, secret_hash(f"cookie {cookie}")[:48])
