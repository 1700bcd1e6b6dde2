"""Finds a match wherever it is. Redis is asked first, since a match leaves it only for SQL."""

import contextlib

from tachiai_matchmaker import archive, live, settling
from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.events import events_for
from tachiai_matchmaker.ids import is_id
from tachiai_matchmaker.match import Match, Terms, Transcript
from tachiai_matchmaker.tokens import Account, Caller, SeatPass
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem


def seat_of(terms: Terms, caller: Caller | None) -> int | None:
    if isinstance(caller, SeatPass):
        return caller.seat if caller.match == terms.id else None
    return terms.seat_of(_player_id(caller))


def own_seat(terms: Terms, caller: Caller) -> int:
    if (seat := seat_of(terms, caller)) is None:
        raise Problem("forbidden", "You have no seat in this match. Use its player's token.")
    return seat


def find(context: Context, id: str, caller: Caller | None) -> Match | None:
    if not is_id(id, "m"):
        return None
    if found := live.find(context, id, _player_id(caller)):
        return settled_form(context, found[0])
    transcript = _archived(context, id)
    return transcript.match if transcript else None


def match(context: Context, id: str, caller: Caller | None) -> Match:
    if (found := find(context, id, caller)) is None:
        raise _no_such_match()
    return found


def settled_form(context: Context, match: Match) -> Match:
    """Whoever sees a match end also sees its rating changes, unless the database is down."""
    id = match.summary.terms.id
    if match.summary.is_over and settling.settle_if_possible(context, id):
        with contextlib.suppress(*OUTAGES):
            if settled := _archived(context, id):
                return settled.match
    return match


def events(context: Context, id: str, caller: Caller | None, after: int) -> tuple[list[Json], bool]:
    """The caller's events after that one, and whether they are the last."""
    if is_id(id, "m") and (found := live.find(context, id, _player_id(caller), after)):
        match, stored = found
    else:
        whole = transcript(context, id)
        match, stored = whole.match, whole.events[after:]
    seat = seat_of(match.summary.terms, caller)
    return events_for(match, stored, after, seat), match.summary.is_over


def transcript(context: Context, id: str) -> Transcript:
    if is_id(id, "m") and (found := live.transcript(context, id) or _archived(context, id)):
        return found
    raise _no_such_match()


def _archived(context: Context, id: str) -> Transcript | None:
    with context.engine.connect() as connection:
        return archive.transcript(connection, id)


def _player_id(caller: Caller | None) -> str | None:
    return caller.player.id if isinstance(caller, Account) else None


def _no_such_match() -> Problem:
    return Problem("not_found", "No match has that id. `GET /v1/me` lists your live ones.")
