"""A tournament's waits: people's breaks, the wait for entrants, and its organiser's pause."""

from dataclasses import replace
from typing import Final, Literal

from tachiai_matchmaker.model.times import DAY, Now
from tachiai_matchmaker.model.tournament import Delay, Entrant, Tournament

#: How long it waits for entrants when it cannot go on without them. No step is further ahead.
PATIENCE_MS: Final = 60_000
#: How long it stays open with no `starts_ms`.
_OPEN_FOR_MS: Final = 30 * DAY
_LONGEST_PAUSE_MS: Final = DAY
#: People have this much of their break left after a pause, or after the break is changed.
_NOTICE_MS: Final = 10_000

Reason = Literal["break", "entrants"]


def hour(tournament: Tournament) -> int:
    """Returns when an open tournament starts by itself, or else is cancelled."""
    since = tournament.unscheduled_ms or tournament.created_ms
    return tournament.starts_ms or since + _OPEN_FOR_MS


def pause_limit(tournament: Tournament) -> int:
    """Returns when a pause ends the run. Before the start, it counts from the start's hour."""
    held_from = hour(tournament) if tournament.status == "open" else 0
    return max(held_from, tournament.paused_ms or 0) + _LONGEST_PAUSE_MS


def length_ms(tournament: Tournament, reason: Reason) -> int:
    """A break may become a wait for entrants, which must not end before the break would have."""
    own = tournament.conditions.break_ms if tournament.status == "running" else 0
    return own if reason == "break" else max(own, PATIENCE_MS)


def waits(tournament: Tournament, reason: Reason, now: Now) -> bool:
    """Begins that delay or goes on with it, and returns whether any of it is left."""
    delay = tournament.delay
    since = min(delay.since_ms, now.service_ms) if delay else now.service_ms
    left = since + length_ms(tournament, reason) - now.service_ms
    if delay is None or (delay.reason, delay.since_ms) != (reason, since):
        tournament.delay = Delay(reason, since, now.wall_ms + left)
    return left > 0


def rest(entrant: Entrant, now: Now, for_ms: int) -> None:
    """Gives a person a break. A bot needs none."""
    if not entrant.player.bot:
        entrant.rested_ms = now.wall_ms + for_ms
        entrant.rested_service_ms = now.service_ms + for_ms


def set_break(tournament: Tournament, seconds: int, now: Now) -> None:
    """A break that is under way keeps its beginning, and gets the new length."""
    longer_ms = 1000 * seconds - tournament.conditions.break_ms
    if not longer_ms:
        return
    tournament.conditions = replace(tournament.conditions, break_seconds=seconds)
    for entrant in tournament.entrants.values():
        if (left := entrant.rested_service_ms - now.service_ms) > 0:
            rest(entrant, now, max(left + longer_ms, _notice_ms(tournament)))
    _give_notice(tournament, now)


def set_paused(tournament: Tournament, paused: bool, now: Now) -> None:
    """Breaks run on during a pause. A wait for entrants begins afresh after it."""
    if paused == tournament.is_paused:
        return
    tournament.paused_ms = now.wall_ms if paused else None
    if tournament.delay and tournament.delay.reason == "entrants":
        tournament.delay = None
    if not paused and tournament.status == "running":
        for entrant in tournament.with_entry("joined", "absent"):
            left = entrant.rested_service_ms - now.service_ms
            rest(entrant, now, max(left, _notice_ms(tournament)))
        _give_notice(tournament, now)


def _notice_ms(tournament: Tournament) -> int:
    return min(_NOTICE_MS, tournament.conditions.break_ms)


def _give_notice(tournament: Tournament, now: Now) -> None:
    """Works out the delay's end again, and puts it off if it would come without warning."""
    if delay := tournament.delay:
        length = length_ms(tournament, delay.reason)
        left = max(delay.since_ms + length - now.service_ms, _notice_ms(tournament))
        tournament.delay = Delay(delay.reason, now.service_ms + left - length, now.wall_ms + left)
