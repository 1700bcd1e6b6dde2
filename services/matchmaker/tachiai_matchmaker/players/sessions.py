"""Signs a device in: with the password, or with a link from another device."""

import secrets
from dataclasses import asdict, replace
from typing import Final
from urllib.parse import quote

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.codes import LIFE_SECONDS, Code
from tachiai_matchmaker.model.ids import secret_hash
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.passwords import is_password
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.players import access, accounts, guesses, keyring, quotas
from tachiai_matchmaker.players.keyring import Keyring
from tachiai_matchmaker.stores.sql import codes, passwords
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.side_process import run_aside

_WRONG: Final = "The name or the password is wrong, or the account has no password."
_SPENT: Final = "This sign-in link is wrong, used or expired. Make another."


def with_password(
    context: Context, address: str, name: str, password: str, label: str | None = None
) -> Json:
    if (player := accounts.find(context, name)) is None:
        raise Problem("unauthorized", _WRONG)  # Names are public, so its speed tells nothing.
    with context.engine.connect() as connection:
        stored = passwords.find(connection, player.id)
    own_address = quotas.hashed(context, address, player.id)
    is_known = stored is not None and own_address in stored.addresses
    with guesses.signing_in(context, player.id, quotas.hashed(context, address), is_known):
        proven = None if stored is None else stored.argon2
        if not run_aside(is_password, proven, password):
            raise Problem("unauthorized", _WRONG)
    with keyring.locked(context, player.id) as ring:
        stored = passwords.find(ring.connection, player.id)
        if stored is None or stored.argon2 != proven:
            raise Problem("unauthorized", _WRONG)
        access.save_password(ring, stored.argon2, own_address, stored)
        return _begin(context, ring, player, label)


def with_link(context: Context, name: str, code: str, label: str | None = None) -> Json:
    """The name must be the code's, since it is what the page shows before it signs in."""
    if (player := accounts.find(context, name)) is None:
        raise Problem("unauthorized", _SPENT)
    with keyring.locked(context, player.id) as ring:
        hashed = secret_hash(code)
        link = codes.find(ring.connection, sha256=hashed, kind="link", player_id=player.id)
        if not (link and codes.advance(ring.connection, replace(link, status="used"), "allowed")):
            raise Problem("unauthorized", _SPENT)
        return _begin(context, ring, player, label)


def make_link(context: Context, account: Account, origin: str, password: str | None = None) -> Json:
    with access.with_password(context, account, password) as (ring, maker):
        access.require_whole(maker)
        return add_link(ring, account.player, origin, maker.id)


def add_link(ring: Keyring, player: Player, origin: str, maker_id: str | None = None) -> Json:
    """The secret is in the link's fragment, which no browser sends to a server."""
    code, expires_ms = secrets.token_hex(16), now_ms() + LIFE_SECONDS * 1000
    link = Code(secret_hash(code), "link", "allowed", expires_ms, player.id, maker_id)
    codes.add(ring.connection, link)
    url = f"{origin}/#/sign-in/{quote(player.name or '', safe='')}/{code}"
    return {"url": url, "expires_at": rfc3339(expires_ms)}


def _begin(context: Context, ring: Keyring, player: Player, label: str | None) -> Json:
    """Only a session makes room, never a program's token. With none, this goes one over."""
    ring.require_active()
    if most := quotas.TOKENS.allowed(context):
        ring.drop_stalest([it for it in ring.own if it.is_session], len(ring.own) + 1 - most)
    return ring.issue(label, is_session=True) | {"player": asdict(player)}
