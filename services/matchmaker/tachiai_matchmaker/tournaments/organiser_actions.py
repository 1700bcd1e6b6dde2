"""What an organiser does: makes a tournament, starts it, and cancels it."""

from datetime import datetime
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import director, entries, schedule
from tachiai_matchmaker.model.ids import derived_id, key_reused, new_id
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import (
    UNFINISHED,
    Conditions,
    StopReason,
    Tournament,
)
from tachiai_matchmaker.players.quotas import Quota
from tachiai_matchmaker.stores.sql import accounts, tournament_lists
from tachiai_matchmaker.tournaments import hosted_entrants, invitations, matches, sizes
from tachiai_matchmaker.tournaments.lookup import require_organiser, too_late
from tachiai_matchmaker.tournaments.transaction import Change, changing
from tachiai_shared.http.problems import Problem

ORGANISED: Final = Quota(
    "tournaments", 10, "You have {} unfinished tournaments. Finish or cancel one first."
)
MADE_IN_A_DAY: Final = Quota(
    "daily_tournaments", 200, "You have made {} tournaments in a day. Try again later."
)


def create(
    context: Context,
    organiser: Player,
    request_key: str | None,
    conditions: Conditions,
    names: list[str],
    starts_at: datetime | None,
) -> tuple[str, bool]:
    """The tournament's id, and whether this call made it."""
    sizes.check(conditions, len(names))
    id = derived_id("t", context.secret, organiser.id, request_key) if request_key else new_id("t")
    with changing(context) as change:
        connection = change.connection
        accounts.status_of(connection, organiser.id, lock=True)  # So that the quotas hold.
        tournament = Tournament(id, id, 1, organiser, conditions, change.now.wall_ms, None)
        if starts_at:
            tournament.starts_ms = round(starts_at.timestamp() * 1000)
            tournament.first_start = schedule.local_time(starts_at, conditions)
        named = invitations.players_called(connection, names)
        entries.name_entrants(tournament, named)
        if tournament_lists.version(connection, id) is None:
            ORGANISED.check(context, tournament_lists.count_organised(connection, organiser.id))
            _check_daily_quota(context, change, organiser)
            hosted_entrants.require_willing(context, connection, tournament, named)
            matches.require_room(context, tournament)
        if not (created := change.add(tournament)):
            with change.of(id) as earlier:
                if _request_of(earlier) != _request_of(tournament):
                    raise key_reused()
    return id, created


def start(context: Context, id: str, player: Player) -> None:
    """One that has started already stays as it is. Starting lifts a pause."""
    require_organiser(context, id, player)
    with changing(context) as change, change.of(id) as tournament:
        if tournament.status == "cancelled":
            raise too_late(tournament)
        if tournament.status != "open":
            return
        if tournament.follows_a_running_one:
            detail = f"The previous run, {tournament.previous}, has to finish first."
            raise Problem("previous_run_unfinished", detail)
        if not director.can_start(tournament):
            detail = "It needs two entrants who have joined, and a gauntlet needs its first one."
            raise Problem("too_few_entrants", detail)
        if tournament.conditions.repeat:  # Starting it makes the next run.
            _check_daily_quota(context, change, player)
        director.start(tournament, change.now)


def cancel(context: Context, id: str, player: Player) -> None:
    call_off(context, require_organiser(context, id, player), "organiser")


def call_off(context: Context, found: Tournament, reason: StopReason) -> list[str]:
    """Cancels this run and the later ones, but none that has finished. Returns their ids."""
    runs = []
    with changing(context) as change:
        # Asked again each time, since a run that starts meanwhile makes another.
        while unfinished := tournament_lists.first_unfinished_from(change.connection, found):
            with change.of(unfinished) as run:
                if run.status in UNFINISHED:
                    director.call_off(run, reason, change.now)
            runs.append(run)
    for run in runs:
        matches.end_unwanted(context, run)
    return [run.id for run in runs]


def _check_daily_quota(context: Context, change: Change, organiser: Player) -> None:
    made = tournament_lists.count_made_in_a_day(change.connection, organiser.id, change.now.wall_ms)
    MADE_IN_A_DAY.check(context, made, retry_after=3600)


def _request_of(tournament: Tournament) -> object:
    named = [id for id, entrant in tournament.entrants.items() if entrant.named]
    return tournament.conditions, tournament.starts_ms, named
