"""What the operator can do to players, matches and tournaments, while the server runs."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.ids import is_id
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.play import erasure, lookup, settlement
from tachiai_matchmaker.players import accounts, keyring, sessions
from tachiai_matchmaker.stores.sql import archive, erasures, programs, tournament_lists, tournaments
from tachiai_matchmaker.stores.sql.accounts import bots_of
from tachiai_matchmaker.tournaments import membership, organiser_actions, runner
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.reading import shown
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis
from tachiai_shared.storage.formats import OtherFormat

#: Seconds that a purge waits for the matches of an account's tournaments to be settled.
_PATIENCE: Final = 60


class AdminError(Exception):
    """One line for the operator."""


def reset_token(settings: Settings, name: str) -> str:
    """Ends a player's tokens, cookies, codes and password, and returns a new token."""
    with _connected(settings) as context:
        player = _with_keys(context, name)
        with keyring.locked(context, player.id) as ring:
            ring.clear()
            return str(ring.issue("from the operator")["token"])


def reset_with_link(settings: Settings, name: str, origin: str) -> str:
    """Does as `reset_token` does, but returns a sign-in link in place of a token."""
    with _connected(settings) as context:
        player = _with_keys(context, name)
        with keyring.locked(context, player.id) as ring:
            ring.clear()
            return str(sessions.add_link(ring, player, origin)["url"])


def ban(settings: Settings, name: str) -> None:
    """Resign a player's matches, cancel its tournaments, refuse its tokens and unlist it."""
    with _connected(settings) as context:
        ended = accounts.set_status(context, _account(context, name), "banned")
        settlement.settle_if_possible(context, *ended)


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
        settlement.settle_if_possible(context, match_id)


def cancel_tournament(settings: Settings, id: str) -> list[str]:
    """Cancels that run and the later ones, aborts their matches, and returns the runs' ids."""
    with _connected(settings) as context:
        with context.engine.connect() as connection:
            found = is_id(id, "t") and tournament_lists.head(connection, id)
        if not found:
            raise AdminError(f"No tournament has the id {shown(id)}.")
        if not (runs := organiser_actions.call_off(context, found, "operator")):
            raise AdminError(f"Tournament {id} is over already.")
        return runs


def purge(settings: Settings, name: str) -> tuple[str, dict[str, int]]:
    """Removes what an account stored or started here. Returns its id, and counts by kind.

    An active account is banned meanwhile, which ends what it has going on, and then let back.
    """
    with _connected(settings) as context:
        player = _account(context, name)
        was_active, activity = (
            accounts.is_active(context, player),
            context.players.activity(player.id),
        )
        counts = {
            "live matches": len(activity.matches),
            "tickets and challenges": bool(activity.ticket) + len(activity.challenges),
            "entries in tournaments": _withdraw(context, player),
        }
        try:
            for id in accounts.set_status(context, player, "banned"):
                settlement.settle(context, id)
            organised = _stop_tournaments(context, player)
            counts["programs"] = _delete_programs(context, player)
            counts |= erasure.erase(context, player.id, all_unrated=True)
            counts["tournaments"] = len(organised)
            for id in organised:
                with erasure.briefly(context) as connection:
                    erasures.delete_tournament(connection, id)
        finally:
            if was_active:
                accounts.set_status(context, player, "active")
        return player.id, counts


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


def _withdraw(context: Context, player: Player) -> int:
    """Leaves other organisers' unfinished tournaments, and returns how many."""
    with context.engine.connect() as connection:
        ids = tournament_lists.entered(connection, player.id)
    for id in ids:
        membership.leave(context, id, player)
    return len(ids)


def _delete_programs(context: Context, player: Player) -> int:
    """Deletes a hosted bot's programs, or an owner's with its bots. Returns how many."""
    with erasure.briefly(context) as connection:
        count = programs.delete_all(connection, player.id)
        for id in bots_of(connection, player.id):
            accounts.store_status(context, connection, id, "deleted")
    return count


def _stop_tournaments(context: Context, banned: Player) -> list[str]:
    """Takes the steps that a running server would take. Returns the ids of all that it made."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with context.engine.connect() as connection:
            if not (busy := erasures.busy_tournaments(connection, banned.id)):
                found = erasures.tournaments_of(connection, banned.id)
                return [id for id, is_organiser in found.items() if is_organiser]
        for id in busy:
            with suppress(tournaments.Locked, GameError):
                runner.step(context, id)
            for fixture in tournaments.read(context.engine, id).fixtures:
                if fixture.match and fixture.is_under_way:
                    settlement.settle(context, fixture.match)
        time.sleep(runner.ROUND)
    raise AdminError(f"Tournament {busy[0]} has not stopped in {_PATIENCE} s. Try again.")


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


def _with_keys(context: Context, name: str) -> Player:
    if (player := _account(context, name)).is_hosted:
        raise AdminError(f"{player.name} is a hosted bot, which has no tokens. Its owner has.")
    return player


def _account(context: Context, name: str) -> Player:
    player = accounts.find(context, name.encode(errors="replace").decode())
    if player is None:
        raise AdminError(f"No player is called {shown(name)}.")
    if player.house_bot:
        raise AdminError(f"{player.name} is a house bot, which has no account.")
    return player
