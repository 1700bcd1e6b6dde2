"""Signing up, finding a player by name, and banning or deleting an account."""

from dataclasses import asdict
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.ids import new_id, secret_hash, signature
from tachiai_matchmaker.model.match import HOUSE_PLAYERS, Player
from tachiai_matchmaker.model.names import is_reserved, name_key, read_name
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.players.keyring import Keyring
from tachiai_matchmaker.stores.sql import (
    accounts,
    links,
    program_logs,
    programs,
    tokens,
    tournament_lists,
)
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.http.problems import Problem
from tachiai_shared.scopes import WHOLE, token_text
from tachiai_shared.storage.sql import writing

#: A sign-up's key can fetch its token again, so it must be as hard to guess, and soon lapses.
_SHORTEST_KEY: Final = 32
_REPEATABLE_MS: Final = 3_600_000


def sign_up(
    context: Context,
    address: str,
    request_key: str | None,
    name: str,
    bot: bool,
    label: str | None = None,
) -> Json:
    player = Player(new_id("p"), name := read_name(name), bot)
    key = request_key if len(request_key or "") >= _SHORTEST_KEY else None
    if key and (earlier := _signed_up_with(context, name, key)):
        return earlier
    quotas.SIGN_UPS.count(context, quotas.hashed(context, address), 3600)
    if is_reserved(name):
        raise name_taken(name)
    with writing(context.engine) as connection:
        if not accounts.create(connection, player, name):
            raise name_taken(name)
        token = key and _derived_token(context, player, key)
        issued = Keyring(context, connection, player.id).issue(label, text=token)
        return asdict(player) | {"token": issued["token"]}


def name_taken(name: str) -> Problem:
    advice = "is taken, or looks like one that is. Choose another."
    return Problem("name_taken", f"The name {shown(name)} {advice}")


def find(context: Context, name: str) -> Player | None:
    if house_player := HOUSE_PLAYERS.get(name_key(name)):
        return house_player
    with context.engine.connect() as connection:
        return accounts.named(connection, name)


def named(context: Context, name: str) -> Player:
    if (player := find(context, name)) is None:
        raise Problem("not_found", f"No player is called {shown(name)}. Check the spelling.")
    return player


def is_active(context: Context, player: Player) -> bool:
    if player.house_bot:
        return player.house_bot in HOUSE_PLAYERS
    with context.engine.connect() as connection:
        return accounts.status_of(connection, player.id) == "active"


def deleted_among(context: Context, ids: list[str]) -> list[str]:
    with context.engine.connect() as connection:
        return accounts.deleted_among(connection, ids)


def set_status(context: Context, player: Player, status: str) -> list[str]:
    """Any status but `active` resigns its matches and erases its links.

    `deleted` also erases its name and secrets. The same transaction leaves the background jobs
    the rest: to cancel its tournaments, and to erase what a deleted account wrote. Returns the ids
    of the matches, for the caller to settle. Its hosted bots go with it, but one that is banned
    itself stays so.
    """
    with writing(context.engine) as connection:
        if status == "active" and (owner := accounts.owners_of(connection, [player.id])):
            is_held = accounts.status_of(connection, owner[player.id].id, lock=True) != "active"
            status = "suspended" if is_held else status
        ended = store_status(context, connection, player.id, status)
        for id, own in accounts.bots_of(connection, player.id).items():
            if status == "deleted" or own != "banned":
                wanted = "suspended" if status == "banned" else status
                ended += store_status(context, connection, id, wanted)
        return ended


def store_status(context: Context, connection: Connection, id: str, status: str) -> list[str]:
    """Does as `set_status` for that one account, in the caller's transaction."""
    accounts.set_status(connection, id, status)
    tournament_lists.touch(connection, id)
    if status != "active":
        for link_id in links.delete_all(connection, id):
            context.challenges.close_link(link_id)
    if status == "deleted":
        Keyring(context, connection, id).clear()
        programs.delete_all(connection, id)
        program_logs.delete_all(connection, id)
    return context.players.set_status(id, status)


def _signed_up_with(context: Context, name: str, request_key: str) -> Json | None:
    with context.engine.connect() as connection:
        if (player := accounts.named(connection, name)) is None:
            return None
        issued = {it.sha256: it.created_ms for it in tokens.of_player(connection, player.id)}
    token = _derived_token(context, player, request_key)
    issued_ms = issued.get(secret_hash(token), 0)
    return asdict(player) | {"token": token} if now_ms() - issued_ms < _REPEATABLE_MS else None


def _derived_token(context: Context, player: Player, request_key: str) -> str:
    """Returns a token that the same request can be given again."""
    return token_text(
        player.id, WHOLE, signature(context.secret, "token", player.id, request_key)[:48]
    )
