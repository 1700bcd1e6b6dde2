"""What a tournament's director does: starts it, enters results, and sends players to their matches.

Each function changes the tournament that it is given, and is safe to repeat.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import ceil, log2
from typing import Final

from tachiai_matchmaker.model.fixtures import add_missing_pairings, add_swiss_round
from tachiai_matchmaker.model.results import freeze_if_ended
from tachiai_matchmaker.model.times import DAY
from tachiai_matchmaker.model.tournament import (
    MOST_SWISS_GAMES_EACH,
    Delay,
    Fixture,
    StopReason,
    Tournament,
)

#: For people, between matches.
BREAK_MS: Final = 10_000
#: How long it waits for entrants when it cannot go on without them.
PATIENCE_MS: Final = 60_000
#: How long it stays open with no `starts_ms`.
OPEN_FOR_MS: Final = 30 * DAY
#: The most matches for one fixture.
ATTEMPTS: Final = 5
#: So often it looks for matches that Redis has lost.
_CHECK_MS: Final = 30_000


@dataclass(frozen=True, slots=True)
class Ending:
    """How a fixture's match ended."""

    #: Seats; None if it was aborted.
    winners: list[int] | None
    reason: str
    #: The seats that never came, or never moved before their time ran out or they left.
    absent: Collection[int] = ()
    #: Whether the loser had fetched the match.
    was_seen: bool = True


def can_start(tournament: Tournament) -> bool:
    joined = tournament.with_entry("joined")
    if len(joined) < 2:
        return False
    return tournament.conditions.system != "gauntlet" or tournament.is_ready(
        next(iter(tournament.entrants))
    )


def start(tournament: Tournament, now_ms: int) -> None:
    conditions = tournament.conditions
    tournament.status, tournament.started_ms, tournament.delay = "running", now_ms, None
    if conditions.is_swiss:
        count = len(tournament.with_entry("joined"))
        usual = max(ceil(log2(count)), min(3, count - 1))
        most = MOST_SWISS_GAMES_EACH // conditions.games
        tournament.rounds = conditions.rounds or min(usual, most)
        add_swiss_round(tournament)
    else:
        tournament.round = tournament.rounds = 1


def call_off(tournament: Tournament, reason: StopReason, now_ms: int) -> None:
    tournament.status, tournament.stop_reason = "cancelled", reason
    tournament.finished_ms, tournament.delay = now_ms, None
    for fixture in tournament.fixtures:
        if fixture.progress == "waiting":
            fixture.progress = "void"


def enter_result(tournament: Tournament, fixture: Fixture, ending: Ending, now_ms: int) -> None:
    seated = [tournament.entrants[id] for id in fixture.players]
    for seat, entrant in enumerate(seated):
        if seat in ending.absent and entrant.entry == "joined":
            entrant.entry = "absent"
        if not entrant.player.bot:
            entrant.rested_ms = now_ms + BREAK_MS
    # Where there is Elo, a player that sees its hand and never moves has lost a game.
    if ending.absent and (ending.winners is None or tournament.conditions.is_swiss):
        _forfeit(fixture, [seat not in ending.absent for seat in (0, 1)])
    elif ending.winners is None:
        again = fixture.attempts < ATTEMPTS and not tournament.is_over
        fixture.progress, fixture.match = "waiting" if again else "void", None
    elif len(ending.winners) != 1:
        fixture.progress, fixture.first_points, fixture.second_points = "played", 0.5, 0.5
    else:
        won = [seat in ending.winners for seat in (0, 1)]
        _forfeit(fixture, won)
        # Leaving resigns a player's matches. One that it had not seen stays a forfeit.
        if ending.reason != "resigned" or seated[won.index(False)].entry != "left":
            fixture.progress = "timeout" if ending.reason == "timeout" else "played"
        elif ending.was_seen:
            fixture.progress = "abandoned"


def advance(tournament: Tournament, now_ms: int, match_id: Callable[[Fixture], str]) -> None:
    """Do all that is due, and set `due_ms`. The fixtures that may begin are left `starting`."""
    if tournament.status == "open":
        _start_if_due(tournament, now_ms)
    if tournament.status == "running" and not tournament.is_over:
        (_run_swiss if tournament.conditions.is_swiss else _run_all_pairings)(tournament, now_ms)
        _send_to_matches(tournament, now_ms, match_id)
    freeze_if_ended(tournament)
    tournament.due_ms = _next_due(tournament, now_ms)


def _start_if_due(tournament: Tournament, now_ms: int) -> None:
    if tournament.starts_ms is None:
        if now_ms >= tournament.created_ms + OPEN_FOR_MS:
            call_off(tournament, "never_started", now_ms)
    elif now_ms >= tournament.starts_ms and not tournament.follows_a_running_one:
        if can_start(tournament):
            start(tournament, now_ms)
        elif not _waits_for_entrants(tournament, now_ms):
            call_off(tournament, "too_few_entrants", now_ms)


def _run_swiss(tournament: Tournament, now_ms: int) -> None:
    _forfeit_for_the_missing(tournament)
    if not all(fixture.is_decided for fixture in tournament.fixtures):
        return
    joined = tournament.with_entry("joined")
    if tournament.round == tournament.rounds:
        _end_play(tournament, now_ms)
    elif len(joined) < 2:
        if not (_misses_a_person(tournament) and _waits_for_entrants(tournament, now_ms)):
            _end_play(tournament, now_ms)
    elif all(entrant.player.bot for entrant in joined) or not _takes_a_break(tournament, now_ms):
        tournament.delay = None
        add_swiss_round(tournament)


def _run_all_pairings(tournament: Tournament, now_ms: int) -> None:
    """Those who are missing keep their games for as long as the others have any to play."""
    add_missing_pairings(tournament)
    undecided = [fixture for fixture in tournament.fixtures if not fixture.is_decided]
    if any(it.is_under_way or all(map(tournament.is_ready, it.players)) for it in undecided):
        tournament.delay = None
    elif not (
        undecided and _misses_a_person(tournament) and _waits_for_entrants(tournament, now_ms)
    ):
        _forfeit_for_the_missing(tournament)
        _end_play(tournament, now_ms)


def _send_to_matches(
    tournament: Tournament, now_ms: int, match_id: Callable[[Fixture], str]
) -> None:
    busy = Counter(id for it in tournament.fixtures if it.is_under_way for id in it.players)
    room = {
        entrant.player.id: entrant.concurrency - busy[entrant.player.id]
        for entrant in tournament.with_entry("joined")
        if entrant.rested_ms <= now_ms
    }
    for fixture in tournament.fixtures:
        if fixture.progress == "waiting" and all(room.get(id, 0) > 0 for id in fixture.players):
            fixture.progress, fixture.attempts = "starting", fixture.attempts + 1
            fixture.match = match_id(fixture)
            for id in fixture.players:
                room[id] -= 1


def _forfeit_for_the_missing(tournament: Tournament) -> None:
    for fixture in tournament.fixtures:
        if fixture.progress == "waiting":
            present = [tournament.is_ready(id) for id in fixture.players]
            if not all(present):
                _forfeit(fixture, present)


def _forfeit(fixture: Fixture, wins: list[bool]) -> None:
    fixture.progress = "forfeit"
    fixture.first_points, fixture.second_points = map(float, wins)


def _misses_a_person(tournament: Tournament) -> bool:
    return any(not entrant.player.bot for entrant in tournament.with_entry("absent"))


def _waits_for_entrants(tournament: Tournament, now_ms: int) -> bool:
    since = tournament.delay.since_ms if tournament.delay else now_ms
    tournament.delay = Delay("entrants", since, since + PATIENCE_MS)
    return now_ms < tournament.delay.until_ms


def _takes_a_break(tournament: Tournament, now_ms: int) -> bool:
    since = tournament.delay.since_ms if tournament.delay else now_ms
    tournament.delay = Delay("break", since, since + BREAK_MS)
    return now_ms < tournament.delay.until_ms


def _end_play(tournament: Tournament, now_ms: int) -> None:
    tournament.finished_ms, tournament.delay = now_ms, None


def _next_due(tournament: Tournament, now_ms: int) -> int | None:
    if tournament.delay:
        return tournament.delay.until_ms
    if tournament.status == "open":
        due = tournament.starts_ms or tournament.created_ms + OPEN_FOR_MS
        # If the run before it holds it up, the end of that run wakes it.
        return due if due > now_ms else None
    if tournament.status == "running" and tournament.is_over:
        return now_ms
    if all(fixture.is_decided for fixture in tournament.fixtures):
        return None
    rests = (entrant.rested_ms for entrant in tournament.entrants.values())
    return min([now_ms + _CHECK_MS, *(end for end in rests if end > now_ms)])
