"""Moves an ended match from Redis to SQL, with its rating changes. It is safe to repeat."""

import contextlib
from typing import Any, Final

from sqlalchemy import select

from tachiai_matchmaker import archive, live, metrics, standings
from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.match import Transcript
from tachiai_matchmaker.ratings import after_match
from tachiai_matchmaker.scripts import key
from tachiai_matchmaker.tables import matches
from tachiai_matchmaker.times import now_ms
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing

log = get_logger()

_BATCH: Final = 100
#: The request that ends a match settles it. This long after, the loop takes over.
_HEAD_START_MS: Final = 200


def settle(context: Context, id: str) -> None:
    transcript = live.transcript(context, id)
    if transcript is None or not transcript.match.summary.is_over:
        return
    if _store(context, transcript):
        metrics.note_settled(transcript.match.summary)
    context.run("match_release", id)


def settle_if_possible(context: Context, id: str) -> bool:
    """For a request, which must not fail for this: the loop will settle it later."""
    if not context.database_is_down:
        with contextlib.suppress(*OUTAGES):
            settle(context, id)
            return True
    return False


def settle_waiting(context: Context) -> bool:
    """Settle the oldest ended matches. Returns whether more are waiting."""
    ended_by = now_ms() - _HEAD_START_MS
    ids: Any = context.redis.zrangebyscore(key("unsettled"), "-inf", ended_by, 0, _BATCH)
    failed = False
    for id in map(bytes.decode, ids):
        try:
            settle(context, id)
        except OUTAGES:
            raise
        except Exception:
            # To the back of the line and a minute on, so that it holds up no other.
            log.exception("settling_failed", match=id)
            context.redis.zadd(key("unsettled"), {id: now_ms() + 60_000}, xx=True)
            failed = True
    return len(ids) == _BATCH and not failed


def drop_settled_copies(context: Context) -> None:
    """In a backup Redis is older than SQL, so it can hold as live a match that SQL has settled."""
    cursor = None
    while cursor != 0:
        scan: Any = context.redis.zscan(key("match-deadlines"), cursor or 0, count=500)
        cursor, members = scan
        ids = [id.decode() for id, _deadline in members]
        with context.engine.connect() as connection:
            settled = connection.scalars(select(matches.c.id).where(matches.c.id.in_(ids))).all()
        for id in settled:
            context.run("match_release", id)


def _store(context: Context, transcript: Transcript) -> bool:
    summary, row = transcript.match.summary, archive.match_row(transcript)
    terms = summary.terms
    with writing(context.engine) as connection:
        if not terms.rated or summary.result is None:
            return archive.store(connection, row | {"rated": False}, summary)
        player_ids = [seat.player.id for seat in terms.seats]
        before = standings.lock(connection, player_ids, terms.game)
        after = after_match(before, summary.result["winners"], row["finished_ms"])
        for seat, old, new in zip(terms.seats, before, after, strict=True):
            seat.rating = round(old.rating)
            seat.rating_change = round(new.rating) - seat.rating
        if stored := archive.store(connection, row, summary):
            for player_id, standing in zip(player_ids, after, strict=True):
                standings.save(connection, player_id, terms.game, standing)
        return stored
