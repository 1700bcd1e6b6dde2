"""Moves an ended match from Redis to SQL, with its rating changes. It is safe to repeat."""

import contextlib
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker import metrics
from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.match import Match, Summary, Transcript
from tachiai_matchmaker.model.ratings import Rating, after_match, is_walkover, unrated_reasons
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql import archive, ratings, versions
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing

log = get_logger()

_BATCH: Final = 100
#: The request that ends a match settles it. This long after, the loop takes over.
_HEAD_START_MS: Final = 200


def settle(context: Context, id: str) -> None:
    transcript = context.matches.transcript(id)
    if transcript is None or not transcript.match.summary.is_over:
        return
    if _store(context, transcript):
        metrics.note_settled(transcript.match.summary)
    context.matches.release(id)


def settle_if_possible(context: Context, *ids: str) -> bool:
    """For a request, which must not fail for this: the loop will settle them later."""
    if not context.database_is_down:
        with contextlib.suppress(*OUTAGES):
            for id in ids:
                settle(context, id)
            return True
    return False


def settled_form(context: Context, match: Match) -> Match:
    """Settle a match that has just ended, so that whoever sees it also sees its rating changes."""
    id = match.summary.terms.id
    if match.summary.is_over and not match.is_settled and settle_if_possible(context, id):
        with contextlib.suppress(*OUTAGES), context.engine.connect() as connection:
            if settled := archive.find(connection, id):
                return settled[0]
    return match


def settle_waiting(context: Context) -> bool:
    """Settle the oldest ended matches. Returns whether more are waiting."""
    ended_by = now_ms() - _HEAD_START_MS
    ids = context.matches.unsettled(ended_by, _BATCH)
    failed = False
    for id in ids:
        try:
            settle(context, id)
        except OUTAGES:
            raise
        except Exception:
            # To the back of the line and a minute on, so that it holds up no other.
            log.exception("settling_failed", match=id)
            context.matches.postpone_settling(id, now_ms() + 60_000)
            failed = True
    return len(ids) == _BATCH and not failed


def drop_settled_copies(context: Context) -> None:
    """In a backup Redis is older than SQL, so it can hold as live a match that SQL has settled."""
    for ids in context.matches.live_ids():
        with context.engine.connect() as connection:
            settled = archive.stored_among(connection, ids)
        for id in settled:
            context.matches.release(id)


def _store(context: Context, transcript: Transcript) -> bool:
    summary = transcript.match.summary
    with writing(context.engine) as connection:
        new_ratings = _rate(connection, summary)
        if not archive.store(connection, transcript):
            return False
        for player_id, rating in new_ratings.items():
            ratings.save(connection, player_id, summary.terms.game, rating)
        versions.count_result(connection, summary)
        return True


def _rate(connection: Connection, summary: Summary) -> dict[str, Rating]:
    """Lock the players' ratings, note the changes on the seats, and return the new ones by id."""
    terms = summary.terms
    if not terms.rated or summary.result is None:
        return {}
    player_ids = [seat.player.id for seat in terms.seats]
    before = ratings.lock(connection, player_ids, terms.game)
    outcome = (summary.result["winners"], summary.finished_ms or 0, is_walkover(summary))
    after, reasons = after_match(before, *outcome), unrated_reasons(before, *outcome)
    for seat, old, new, reason in zip(terms.seats, before, after, reasons, strict=True):
        seat.rating, seat.unrated_reason = round(old.rating), reason
        seat.rating_change = round(new.rating) - seat.rating
    return dict(zip(player_ids, after, strict=True))
