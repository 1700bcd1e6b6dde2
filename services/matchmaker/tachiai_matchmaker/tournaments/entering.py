"""Joining a tournament, coming back to it, and leaving it."""

from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.players.quotas import Quota
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments import matches
from tachiai_matchmaker.tournaments.changing import changing
from tachiai_matchmaker.tournaments.finding import find, too_late
from tachiai_shared.http.problems import Problem

ENTRIES: Final = Quota("entries", 10, "You are in {} unfinished tournaments. Leave one first.")


def join(context: Context, id: str, player: Player, concurrency: int | None = None) -> None:
    """Whoever joins a running tournament that repeats is in its next run too."""
    series = find(context, id).series
    with changing(context) as change, change.of(id) as tournament:
        if tournament.is_over:
            raise too_late(tournament)
        entrant = tournament.entrants.get(player.id)
        if not (entrant or tournament.conditions.open or player.id == tournament.organiser.id):
            raise Problem("forbidden", "This tournament is only for the players that it names.")
        if not entries.has_room_for(tournament, player.id):
            detail = f"The tournament has all its {tournament.conditions.most_entrants} entrants."
            raise Problem("tournament_full", detail)
        is_new = entrant is None or entrant.entry in ("invited", "left")
        entered = tournament_lists.count_entered(change.connection, player.id, series)
        if is_new and 0 < ENTRIES.allowed(context) <= entered:
            raise ENTRIES.refusal()
        entries.join(tournament, player, concurrency)
        if is_new and tournament.next:
            with change.of(tournament.next) as following:
                if not following.is_over and entries.has_room_for(following, player.id):
                    entries.join(following, player, concurrency)


def leave(context: Context, id: str, player: Player) -> None:
    """Decline an invitation, or withdraw. The player's live matches in it are resigned."""
    find(context, id)
    with changing(context) as change, change.of(id) as tournament:
        if not tournament.is_over:
            entries.leave(tournament, player.id)
    matches.end_unwanted(context, tournament)
