"""Lists of matches, live and settled together, and the export of their records.

They are ordered by creation, which never changes, so paging neither skips nor repeats a match
that ends meanwhile.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Final

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Summary, Transcript
from tachiai_matchmaker.model.search import Found, Search
from tachiai_matchmaker.play.views import record_json, summary_json
from tachiai_matchmaker.stores.sql import archive, history
from tachiai_shared.games import Json
from tachiai_shared.http.cursors import read_cursor

_END_OF_TIME_US: Final = 2**53
EXPORT_PAGE: Final = 100
#: An export works for this many seconds at a time.
_EXPORT_SLICE: Final = 0.002


def page(context: Context, search: Search, limit: int, cursor: str | None = None) -> Json:
    before = _END_OF_TIME_US if cursor is None else read_cursor(cursor, int)[0]
    summaries, next_us = _newest(context, search, before, limit)
    return {
        "items": [summary_json(it, it.terms.seat_of(search.reader_id)) for it in summaries],
        "next": str(next_us) if next_us else None,
    }


def record_lines(context: Context, search: Search) -> Iterator[bytes]:
    """The records of the finished matches that a search finds, as JSON lines."""
    before = _END_OF_TIME_US if "finished" in search.statuses else 0
    while before:
        summaries, before = _newest(
            context, replace(search, statuses=("finished",)), before, EXPORT_PAGE
        )
        yield from lines_of(context, summaries, record_json, search.finished_since_ms is not None)


def lines_of(
    context: Context,
    summaries: list[Summary],
    record: Callable[[Transcript], Json],
    may_be_unsettled: bool = False,
) -> Iterator[bytes]:
    """Yields those matches' records as JSON lines, a few at a time."""
    lines, resumed = [], time.monotonic()
    for summary in summaries:
        if found := _transcript(context, summary, may_be_unsettled):
            lines.append(orjson.dumps({"id": summary.terms.id} | record(found)) + b"\n")
        if time.monotonic() - resumed > _EXPORT_SLICE:
            yield b"".join(lines)
            lines, resumed = [], time.monotonic()
    yield b"".join(lines)


def _transcript(context: Context, summary: Summary, may_be_unsettled: bool) -> Transcript | None:
    if may_be_unsettled and (found := context.matches.transcript(summary.terms.id)):
        return found
    # A slow reader must hold no connection.
    with context.engine.connect() as connection:
        return archive.transcript(connection, summary)


def _newest(context: Context, search: Search, before: int, limit: int) -> tuple[list[Summary], int]:
    """One page, and the stamp at which the next begins, or 0."""
    parts: list[Found] = []
    # Redis first: a match that is settled meanwhile is then found twice, rather than never.
    # A match that has just ended is still there, and whoever asks for endings must miss none.
    if "live" in search.statuses or search.finished_since_ms is not None:
        parts.append(context.matches.newest(search, before, limit + 1))
    if search.statuses != ("live",):
        with context.engine.connect() as connection:
            parts.append(history.newest(connection, search, before, limit + 1))
    searched_to = max(part.stopped_at_us for part in parts)
    once = {summary.terms.id: summary for part in parts for summary in part.summaries}
    newest = sorted(once.values(), key=lambda summary: -summary.created_us)
    newest = [summary for summary in newest if summary.created_us >= searched_to]
    return newest[:limit], newest[limit - 1].created_us if len(newest) > limit else searched_to
