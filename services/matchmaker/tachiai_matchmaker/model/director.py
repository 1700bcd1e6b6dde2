"""What a tournament's director does: starts it, enters results, and sends players to their matches.

Each function changes the tournament that it is given, and is safe to repeat.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import ceil, log2
from typing import Final

from tachiai_matchmaker.model import delays
from tachiai_matchmaker.model.fixtures import add_missing_pairings, add_swiss_round
from tachiai_matchmaker.model.results import freeze_if_ended
from tachiai_matchmaker.model.times import DAY, Now
from tachiai_matchmaker.model.tournament import (
    MOST_SWISS_GAMES_EACH,
    Fixture,
    StopReason,
    Tournament,
)

#: The most matches for one fixture.
ATTEMPTS: Final = 5
#: Interval between checks for matches that Redis has lost.
_CHECK_MS: Final = 30_000

#: Gives a fixture's next match its id.
MatchId = Callable[[Fixture], str]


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
    return tournament.conditions.system != "gauntlet" or tournament.place_holders()[0] is joined[0]


def start(tournament: Tournament, now: Now) -> None:
    conditions = tournament.conditions
    tournament.status, tournament.started_ms, tournament.delay = "running", now.wall_ms, None
    tournament.paused_ms = None
    if conditions.is_swiss:
        count = len(tournament.with_entry("joined"))
        usual = max(ceil(log2(count)), min(3, count - 1))
        most = MOST_SWISS_GAMES_EACH // conditions.games
        tournament.rounds = conditions.rounds or min(usual, most)
        add_swiss_round(tournament)
    else:
        tournament.round = tournament.rounds = 1


def call_off(tournament: Tournament, reason: StopReason, now: Now) -> None:
    tournament.status, tournament.stop_reason = "cancelled", reason
    _end_play(tournament, now)


def enter_result(tournament: Tournament, fixture: Fixture, ending: Ending, now: Now) -> None:
    if tournament.is_paused and ending.winners is None and ending.absent:
        # The pause may be for this very player, who has not seen its hand.
        fixture.progress, fixture.match = "waiting", None
        return
    seated = [tournament.entrants[id] for id in fixture.players]
    for seat, entrant in enumerate(seated):
        if seat in ending.absent and entrant.entry == "joined":
            entrant.entry = "absent"
        delays.rest(entrant, now, tournament.conditions.break_ms)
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


def advance(tournament: Tournament, now: Now, match_id: MatchId) -> None:
    """Do all that is due, and set the next step's time. Fixtures that may begin are `starting`."""
    if tournament.is_paused:
        _hold(tournament, now)
    elif tournament.status == "open":
        _start_if_due(tournament, now)
    if tournament.status == "running" and not (tournament.is_over or tournament.is_paused):
        (_run_swiss if tournament.conditions.is_swiss else _run_all_pairings)(tournament, now)
        _send_to_matches(tournament.fixtures, _room(tournament, now), match_id)
    freeze_if_ended(tournament)
    tournament.due_ms = _due(tournament, now)
    tournament.due_service_ms = _due_in_service_time(tournament, now)


def carry_on(
    tournament: Tournament,
    now: Now,
    match_id: MatchId,
    first_waiting: Callable[[list[str], list[int]], list[Fixture]],
) -> None:
    """Does for a partial tournament what `advance` would, for as long as a match is under way.

    `first_waiting` returns some waiting fixtures among those players, besides those numbers.
    """
    fixtures, room = tournament.fixtures, _room(tournament, now)
    if tournament.conditions.is_swiss:
        _forfeit_for_the_missing(tournament)
    _send_to_matches(fixtures, room, match_id)
    if not tournament.conditions.is_swiss:
        while len(free := [id for id in room if room[id] > 0]) > 1 and (
            waiting := first_waiting(free, [it.number for it in fixtures])
        ):
            _send_to_matches(waiting, room, match_id)
            fixtures += [it for it in waiting if it.is_under_way]
    if any(it.is_under_way for it in fixtures):
        tournament.due_service_ms = _due_in_service_time(tournament, now)
    else:
        tournament.due_ms = 0


def _hold(tournament: Tournament, now: Now) -> None:
    """A paused tournament ends only if nothing is left to play, or the pause is past its limit."""
    is_overdue = now.wall_ms >= delays.pause_limit(tournament)
    if tournament.status == "open":
        if is_overdue:
            call_off(tournament, "long_pause", now)
        return
    if not tournament.conditions.is_swiss:
        add_missing_pairings(tournament)
    if _is_all_decided(tournament) and tournament.round == tournament.rounds:
        _end_play(tournament, now)
    elif is_overdue and not any(fixture.is_under_way for fixture in tournament.fixtures):
        tournament.stop_reason = "long_pause"
        _end_play(tournament, now)
    elif _is_all_decided(tournament):
        delays.waits(tournament, "break", now)


def _start_if_due(tournament: Tournament, now: Now) -> None:
    """A start that is a day overdue waits first, as a cancelling does: the clock may be wrong."""
    hour = delays.hour(tournament)
    if now.wall_ms < hour or tournament.follows_a_running_one:
        tournament.delay = None
    elif tournament.starts_ms is None:
        if not delays.waits(tournament, "entrants", now):
            call_off(tournament, "never_started", now)
    elif can_start(tournament):
        is_overdue = now.wall_ms > max(hour, tournament.created_ms) + DAY
        if not (is_overdue and delays.waits(tournament, "entrants", now)):
            start(tournament, now)
    elif not delays.waits(tournament, "entrants", now):
        call_off(tournament, "too_few_entrants", now)


def _run_swiss(tournament: Tournament, now: Now) -> None:
    _forfeit_for_the_missing(tournament)
    if not _is_all_decided(tournament):
        return
    joined = tournament.with_entry("joined")
    if tournament.round == tournament.rounds:
        _end_play(tournament, now)
    elif len(joined) < 2:
        if not (_misses_a_person(tournament) and delays.waits(tournament, "entrants", now)):
            _end_play(tournament, now)
    elif all(entrant.player.bot for entrant in joined) or not delays.waits(
        tournament, "break", now
    ):
        tournament.delay = None
        add_swiss_round(tournament)
        _run_swiss(tournament, now)  # If nearly everybody sits out, the round is over already.


def _run_all_pairings(tournament: Tournament, now: Now) -> None:
    """Those who are missing keep their games for as long as the others have any to play."""
    add_missing_pairings(tournament)
    undecided = [fixture for fixture in tournament.fixtures if not fixture.is_decided]
    if any(it.is_under_way or all(map(tournament.is_ready, it.players)) for it in undecided):
        tournament.delay = None
    elif not (
        undecided and _misses_a_person(tournament) and delays.waits(tournament, "entrants", now)
    ):
        _forfeit_for_the_missing(tournament)
        _end_play(tournament, now)


def _room(tournament: Tournament, now: Now) -> dict[str, int]:
    """Returns how many more matches each player can take now."""
    latest = now.service_ms + tournament.conditions.break_ms
    for entrant in tournament.entrants.values():
        # Service time goes back when Redis loses its data, or a backup is restored.
        entrant.rested_service_ms = min(entrant.rested_service_ms, latest)
    busy = Counter(id for it in tournament.fixtures if it.is_under_way for id in it.players)
    return {
        entrant.player.id: entrant.concurrency - busy[entrant.player.id]
        for entrant in tournament.with_entry("joined")
        if entrant.rested_service_ms <= now.service_ms
    }


def _send_to_matches(fixtures: list[Fixture], room: dict[str, int], match_id: MatchId) -> None:
    for fixture in fixtures:
        if fixture.progress == "waiting" and all(room.get(id, 0) > 0 for id in fixture.players):
            fixture.progress, fixture.attempts = "starting", fixture.attempts + 1
            fixture.match = match_id(fixture)
            for id in fixture.players:
                room[id] -= 1


def _forfeit_for_the_missing(tournament: Tournament) -> None:
    for fixture in tournament.fixtures:
        if fixture.progress == "waiting":
            present = [tournament.is_ready(id) for id in fixture.players]
            if all(present):
                continue
            if tournament.conditions.is_swiss or not _lacks_a_hosted_bot(tournament, fixture):
                _forfeit(fixture, present)
            else:
                fixture.progress = "void"


def _lacks_a_hosted_bot(tournament: Tournament, fixture: Fixture) -> bool:
    """Such a bot is absent only when the server cannot run it, which says nothing of its play."""
    seated = (tournament.entrants[id] for id in fixture.players)
    return any(it.player.is_hosted and it.entry == "absent" for it in seated)


def _forfeit(fixture: Fixture, wins: list[bool]) -> None:
    fixture.progress = "forfeit"
    fixture.first_points, fixture.second_points = map(float, wins)


def _misses_a_person(tournament: Tournament) -> bool:
    return any(not entrant.player.bot for entrant in tournament.with_entry("absent"))


def _is_all_decided(tournament: Tournament) -> bool:
    return all(fixture.is_decided for fixture in tournament.fixtures)


def _end_play(tournament: Tournament, now: Now) -> None:
    tournament.finished_ms, tournament.delay, tournament.paused_ms = now.wall_ms, None, None
    for fixture in tournament.fixtures:
        if fixture.progress == "waiting":
            fixture.progress = "void"


def _due(tournament: Tournament, now: Now) -> int | None:
    if tournament.is_paused:
        # Past the limit it waits only for a match, and the end of that wakes it.
        return max(delays.pause_limit(tournament), now.wall_ms + _CHECK_MS)
    if tournament.status == "open":
        # If the run before it holds it up, the end of that run wakes it.
        return hour if (hour := delays.hour(tournament)) > now.wall_ms else None
    return 0 if tournament.status == "running" and tournament.is_over else None


def _due_in_service_time(tournament: Tournament, now: Now) -> int | None:
    if tournament.is_paused:
        is_in_play = any(fixture.is_under_way for fixture in tournament.fixtures)
        return now.service_ms + _CHECK_MS if is_in_play else None
    if delay := tournament.delay:
        end = delay.since_ms + delays.length_ms(tournament, delay.reason)
        return min(end, now.service_ms + delays.PATIENCE_MS)
    if _is_all_decided(tournament):
        return None
    rests = (entrant.rested_service_ms for entrant in tournament.entrants.values())
    return min([now.service_ms + _CHECK_MS, *(end for end in rests if end > now.service_ms)])
