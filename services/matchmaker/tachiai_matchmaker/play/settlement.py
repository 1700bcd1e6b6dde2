"""Moves an ended match from Redis to SQL, with its rating changes. It is safe to repeat."""

import contextlib
from concurrent.futures import Future
from dataclasses import replace
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker import metrics
from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.games import house_rating
from tachiai_matchmaker.model.match import Course, Match, Summary
from tachiai_matchmaker.model.ratings import Rating, after_match, is_walkover, unrated_reasons
from tachiai_matchmaker.play import bot_logs
from tachiai_matchmaker.stores.sql import archive, program_logs, ratings, transcripts, versions
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing

log = get_logger()

_BATCH: Final = 100
#: The request that ends a match settles it. This long after, the loop takes over.
_HEAD_START_MS: Final = 200
#: The matches that a request of this process is settling, each with its settled form if it could.
_UNDER_WAY: Final[dict[str, Future[Match | None]]] = {}


def settle(context: Context, id: str) -> Match | None:
    """Returns the match with its rating changes, if this call stored it."""
    course = context.matches.course(id)
    if course is None or not course.match.summary.is_over:
        return None
    is_new, size = _store(context, course)
    if is_new:
        metrics.note_settled(course.match.summary)
    context.matches.release(id, size)
    return replace(course.match, is_settled=True) if is_new else None


def settle_if_possible(context: Context, *ids: str) -> bool:
    """For a request, which must not fail for this: the loop will settle them later."""
    if not context.database_is_down:
        with contextlib.suppress(*OUTAGES):
            for id in ids:
                settle(context, id)
            return True
    return False


def settled_form(context: Context, match: Match, has_just_moved: bool = False) -> Match:
    """Settles a match that has just ended, so that whoever sees it also sees its rating changes.

    All who wait on a match see it end together, and only the first reads its whole course.
    """
    if match.is_settled or not match.summary.is_over:
        return match
    id, own = match.summary.terms.id, Future[Match | None]()
    if (first := _UNDER_WAY.setdefault(id, own)) is not own:
        return first.result() or match
    settled = None
    try:
        settled = _settled(context, id, has_just_moved)
    finally:
        _UNDER_WAY.pop(id).set_result(settled)
    return settled or match


def settle_waiting(context: Context) -> bool:
    """Settle the oldest ended matches. Returns whether more are waiting."""
    ids = context.matches.unsettled(_HEAD_START_MS, _BATCH)
    failed = False
    for id in ids:
        try:
            settle(context, id)
        except OUTAGES:
            raise
        except Exception:
            # To the back of the line and a minute on, so that it holds up no other.
            log.exception("settling_failed", match=id)
            context.matches.postpone_settling(id, 60_000)
            failed = True
    return len(ids) == _BATCH and not failed


def drop_settled_copies(context: Context) -> None:
    """In a backup Redis is older than SQL, so it can hold as live a match that SQL has settled."""
    for ids in context.matches.live_ids():
        with context.engine.connect() as connection:
            settled = archive.stored_among(connection, ids)
        for id in settled:
            context.matches.release(id)


def _settled(context: Context, id: str, has_just_moved: bool) -> Match | None:
    """Only SQL knows of a player who has been deleted, which would have ended the match earlier."""
    if context.database_is_down:
        return None
    with contextlib.suppress(*OUTAGES):
        if (stored := settle(context, id)) and has_just_moved:
            return stored
        with context.engine.connect() as connection:
            return found[0] if (found := archive.find(connection, id)) else None
    return None


def _store(context: Context, course: Course) -> tuple[bool, int]:
    """Returns whether this call stored the match, and the bytes that it takes."""
    summary, packed = course.match.summary, transcripts.pack(course)
    logs = bot_logs.collect(context, course)
    summary.logged = sorted(logs)
    with writing(context.engine) as connection:
        new_ratings = _rate(connection, summary)
        is_new, size = archive.store(connection, course.match, packed)
        if is_new:
            for player_id, rating in new_ratings.items():
                ratings.save(connection, player_id, summary.terms.game, rating)
            versions.count_result(connection, summary)
            for seat, content in logs.items():
                program_logs.add(connection, summary, seat, content)
    return is_new, size


def _rate(connection: Connection, summary: Summary) -> dict[str, Rating]:
    """Lock the players' ratings, note the changes on the seats, and return the new ones by id."""
    terms = summary.terms
    if not terms.rated or summary.result is None:
        return {}
    player_ids = [seat.player.id for seat in terms.seats]
    before = ratings.lock(connection, player_ids, terms.game)
    for number, seat in enumerate(terms.seats):
        if bot := seat.player.house_bot:  # The game may have been uninstalled since the deal.
            before[number] = before[number].fixed_at(house_rating(terms.game, bot) or seat.rating)
    outcome = (summary.result["winners"], summary.finished_ms or 0, is_walkover(summary))
    after, reasons = after_match(before, *outcome), unrated_reasons(before, *outcome)
    for seat, old, new, reason in zip(terms.seats, before, after, reasons, strict=True):
        seat.rating, seat.unrated_reason = round(old.rating), reason
        seat.rating_change = round(new.rating) - seat.rating
    return dict(zip(player_ids, after, strict=True))
