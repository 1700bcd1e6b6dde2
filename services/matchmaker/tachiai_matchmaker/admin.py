"""What the operator can do to players and matches, while the server runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.play import lookup, settling
from tachiai_matchmaker.players import accounts, tokens
from tachiai_matchmaker.stores.sql import archive, tournament_lists
from tachiai_shared.games.reading import shown
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis
from tachiai_shared.storage.formats import OtherFormat
from tachiai_shared.storage.sql import writing


class AdminError(Exception):
    """One line for the operator."""


def reset_token(settings: Settings, name: str) -> str:
    """Revoke all of a player's tokens, and return a new one."""
    with _connected(settings) as context:
        player = _account(context, name)
        with writing(context.engine) as connection:
            tokens.revoke(context, connection, player.id)
            return str(tokens.issue(connection, player.id, "from the operator")["token"])


def ban(settings: Settings, name: str) -> None:
    """Resign a player's matches, refuse its tokens and unlist it. Its name stays taken."""
    with _connected(settings) as context:
        ended = accounts.set_status(context, _account(context, name), "banned")
        settling.settle_if_possible(context, *ended)


def unban(settings: Settings, name: str) -> None:
    with _connected(settings) as context:
        accounts.set_status(context, _account(context, name), "active")


def abort(settings: Settings, match_id: str) -> None:
    """End a live match with no result and no rating change."""
    with _connected(settings) as context:
        if lookup.find(context, match_id, None) is None:
            raise AdminError(f"No match has the id {shown(match_id)}.")
        if not context.matches.abort(match_id):
            raise AdminError(f"Match {match_id} is over already.")
        settling.settle_if_possible(context, match_id)


def unrate_live_matches(settings: Settings) -> list[str]:
    """After a restore, whose live matches may have ended since and shown their seeds.

    They go on unrated. Returns their ids. This uses Redis alone.
    """
    with _connected(settings) as context:
        store = context.matches
        return [
            terms.id
            for ids in store.live_ids()
            for terms in store.live_terms(ids)
            if terms.rated and store.unrate(terms, "restored")
        ]


def withdraw_tournament_matches(settings: Settings, connection: Connection) -> list[str]:
    """Has the tournaments deal their live matches again after a restore, and returns the ids.

    They cannot go on unrated like the others, since their results count in the standings.
    """
    with _connected(settings) as context:
        store = context.matches
        ids = [it.id for ids in store.live_ids() for it in store.live_terms(ids) if it.tournament]
        for id in ids:
            store.withdraw(id)
    tournament_lists.wake_running(connection)
    return [id for id in ids if not archive.stored_among(connection, [id])]


@contextmanager
def _connected(settings: Settings) -> Iterator[Context]:
    with closing(Context(settings)) as context:
        try:
            yield context
        except OtherFormat:
            raise
        except OUTAGES as outage:
            store = "Redis" if isinstance(outage, redis.UNAVAILABLE) else "The database"
            raise AdminError(f"{store} cannot be reached. Is the server running?") from None


def _account(context: Context, name: str) -> Player:
    player = accounts.find(context, name.encode(errors="replace").decode())
    if player is None:
        raise AdminError(f"No player is called {shown(name)}.")
    if player.house_bot:
        raise AdminError(f"{player.name} is a house bot, which has no account.")
    return player
