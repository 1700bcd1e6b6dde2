"""Joining a tournament, coming back to it, and leaving it."""

from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.players.quotas import Quota, hashed
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments import matches
from tachiai_matchmaker.tournaments.lookup import find, too_late
from tachiai_matchmaker.tournaments.transaction import changing
from tachiai_shared.http.problems import Problem

ENTRIES: Final = Quota("entries", 10, "You are in {} unfinished tournaments. Leave one first.")


def join(
    context: Context, id: str, player: Player, address: str, concurrency: int | None = None
) -> None:
    """Whoever joins a running tournament that repeats is in its next run too."""
    series = find(context, id).series
    # Each series has hashes of its own, so that they link nobody's entries in two.
    source = hashed(context, address, series)
    with changing(context) as change, change.of(id) as tournament:
        if refusal := _refusal(context, tournament, player, source):
            raise refusal
        entrant = tournament.entrants.get(player.id)
        is_new = entrant is None or entrant.entry in ("invited", "left")
        if is_new:
            entered = tournament_lists.count_entered(change.connection, player.id, series)
            ENTRIES.check(context, entered)
        _enter(tournament, player, concurrency, source)
        if is_new and tournament.next:
            with change.of(tournament.next) as following:
                if not _refusal(context, following, player, source):
                    _enter(following, player, concurrency, source)


def leave(context: Context, id: str, player: Player) -> None:
    """Decline an invitation, or withdraw. The player's live matches in it are resigned."""
    find(context, id)
    with changing(context) as change, change.of(id) as tournament:
        if not tournament.is_over:
            entries.leave(tournament, player.id)
    matches.end_unwanted(context, tournament)


def _refusal(
    context: Context, tournament: Tournament, player: Player, source: str
) -> Problem | None:
    entrant, is_stranger = tournament.entrants.get(player.id), _is_stranger(tournament, player)
    if tournament.is_over:
        return too_late(tournament)
    if entrant and entrant.removed and player.id != tournament.organiser.id:
        return Problem("forbidden", "Its organiser has removed you from this tournament.")
    if is_stranger and not tournament.conditions.open:
        return Problem("forbidden", "This tournament is only for the players that it names.")
    if not entries.has_room_for(tournament, player.id):
        detail = f"The tournament has all its {tournament.conditions.most_entrants} entrants."
        return Problem("tournament_full", detail)
    if is_stranger and context.settings.rate_limits and entries.has_its_share(tournament, source):
        detail = (
            "Players from your address have four fifths of this tournament's places, and the rest "
            "are kept for others. An organiser can get round this by naming its `entrants`."
        )
        return Problem("tournament_full", detail)
    return None


def _enter(tournament: Tournament, player: Player, concurrency: int | None, source: str) -> None:
    entries.join(
        tournament, player, concurrency, source if _is_stranger(tournament, player) else None
    )


def _is_stranger(tournament: Tournament, player: Player) -> bool:
    return player.id not in tournament.entrants and player.id != tournament.organiser.id
