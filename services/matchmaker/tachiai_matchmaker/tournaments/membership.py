"""Joining a tournament, coming back to it, sitting out, and leaving it."""

from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import entries
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import DeclineReason, Tournament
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


def leave(context: Context, id: str, player: Player, reason: DeclineReason | None = None) -> None:
    """Declines or withdraws, from this run and the later ones. Its live matches are resigned."""
    found, runs = find(context, id), []
    with changing(context) as change:
        later = tournament_lists.first_unfinished_from(change.connection, found)
        while later:
            with change.of(later) as run:
                if not run.is_over:
                    entries.leave(run, player.id, reason)
            runs.append(run)
            later = run.next
    for run in runs:
        matches.end_unwanted(context, run)


def sit_out(context: Context, id: str, player: Player) -> None:
    """The player is left out of the next Swiss round. Its games of this round go on."""
    find(context, id)
    with changing(context) as change, change.of(id) as tournament:
        entrant = tournament.entrants.get(player.id)
        if tournament.is_over:
            raise too_late(tournament)
        if not tournament.conditions.is_swiss:
            detail = "Only a Swiss has rounds. Here, leave after a match and join again later."
            raise Problem("cannot_sit_out", detail, reason="not_swiss")
        if not (entrant and entrant.is_in):
            raise Problem("cannot_sit_out", "You are not in this tournament.", reason="not_in")
        if tournament.round == tournament.rounds:
            raise Problem("cannot_sit_out", "This is the last round.", reason="last_round")
        entries.sit_out(entrant)


def no_room(tournament: Tournament) -> Problem:
    most = tournament.conditions.most_entrants
    return Problem("tournament_full", f"The tournament has all its {most} entrants.", most=most)


def _refusal(
    context: Context, tournament: Tournament, player: Player, source: str
) -> Problem | None:
    entrant, is_stranger = tournament.entrants.get(player.id), _is_stranger(tournament, player)
    if tournament.is_over:
        return too_late(tournament)
    if entrant and entrant.removed and player.id != tournament.organiser.id:
        detail = "Its organiser has removed you from this tournament."
        return Problem("forbidden", detail, reason="removed")
    if is_stranger and not tournament.conditions.open:
        detail = "This tournament is only for the players that it names."
        return Problem("forbidden", detail, reason="invite_only")
    if not entries.has_room_for(tournament, player.id):
        return no_room(tournament)
    if is_stranger and context.settings.rate_limits and entries.has_its_share(tournament, source):
        detail = (
            "Players from your address have four fifths of this tournament's places, and the rest "
            "are kept for others. An organiser can get round this by inviting them."
        )
        most = tournament.conditions.most_entrants
        return Problem("tournament_full", detail, reason="address", most=most)
    return None


def _enter(tournament: Tournament, player: Player, concurrency: int | None, source: str) -> None:
    entries.join(
        tournament, player, concurrency, source if _is_stranger(tournament, player) else None
    )


def _is_stranger(tournament: Tournament, player: Player) -> bool:
    return player.id not in tournament.entrants and player.id != tournament.organiser.id
