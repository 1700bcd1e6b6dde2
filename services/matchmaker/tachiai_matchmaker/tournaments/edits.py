"""An organiser changes what has not happened yet, and pauses or resumes."""

from dataclasses import replace
from datetime import datetime

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import delays, schedule
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.times import Now
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.tournaments import sizes
from tachiai_matchmaker.tournaments.lookup import require_organiser, too_late
from tachiai_matchmaker.tournaments.transaction import changing
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem


def edit(context: Context, id: str, organiser: Player, changes: Json) -> None:
    """Makes all the changes or none. The next run gets those that are not about this one's play."""
    require_organiser(context, id, organiser)
    with changing(context) as change, change.of(id) as tournament:
        if tournament.is_over:
            raise too_late(tournament)
        _set_terms(tournament, changes, change.now)
        if "starts_at" in changes:
            _set_start(tournament, changes["starts_at"], change.now)
        if "rounds" in changes:
            _set_rounds(tournament, changes["rounds"])
        if "paused" in changes:
            delays.set_paused(tournament, changes["paused"], change.now)
        if tournament.next:
            with change.of(tournament.next) as following:
                if not following.is_over:
                    _set_terms(following, changes, change.now)


def _set_terms(tournament: Tournament, changes: Json, now: Now) -> None:
    named = {name: changes[name] for name in ("name", "open") if name in changes}
    tournament.conditions = replace(tournament.conditions, **named)
    if "break_seconds" in changes:
        delays.set_break(tournament, changes["break_seconds"], now)


def _set_start(tournament: Tournament, moment: datetime | None, now: Now) -> None:
    asked_ms = round(moment.timestamp() * 1000) if moment else None
    if asked_ms == tournament.starts_ms:
        return
    if tournament.status != "open":
        raise Problem("tournament_started", "It has started, so its start cannot change.")
    tournament.starts_ms = asked_ms and max(asked_ms, now.wall_ms)
    tournament.first_start = schedule.local_time(moment, tournament.conditions) if moment else None
    tournament.unscheduled_ms = None if moment else now.wall_ms
    tournament.delay = None


def _set_rounds(tournament: Tournament, rounds: int | None) -> None:
    conditions, begun = tournament.conditions, tournament.round
    sizes.check_rounds(conditions, rounds, "rounds")
    if tournament.status == "open":
        tournament.conditions = replace(conditions, rounds=rounds)
    elif conditions.is_swiss:
        if rounds is None or rounds < begun:
            message = f"Round {begun} has begun, so it must be at least {begun}."
            raise sizes.invalid("rounds", message, "rounds_begun", least=begun)
        tournament.rounds = rounds
