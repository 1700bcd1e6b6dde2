"""Server-sent events."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Final

import orjson

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.callers import Caller
from tachiai_matchmaker.play import lookup
from tachiai_matchmaker.players import tokens
from tachiai_matchmaker.stores.redis.news import ANYTHING, NO_EVENT, Subjects
from tachiai_shared.games import Json
from tachiai_shared.http.billing import pace
from tachiai_shared.http.problems import Problem

HEARTBEAT_SECONDS: Final = 15.0

#: Gives the frames that news on these subjects leads to. A None among them ends the stream.
CatchUp = Callable[[Subjects], Iterable[bytes | None]]


def server_sent(
    context: Context, caller: Caller | None, id: str, catch_up: CatchUp
) -> Iterator[bytes]:
    """Follows the news of an id. On any failure it just ends, and the client resumes."""
    with context.news.bell(id) as bell, contextlib.suppress(Problem, *OUTAGES):
        yield b"retry: 1000\n\n"
        beat_at = 0.0
        while True:
            subjects = bell.take()
            if is_beat := time.monotonic() >= beat_at:
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
                subjects[ANYTHING] = None
            if list(subjects) != [NO_EVENT]:
                tokens.confirm(context, caller)  # A revoked one must not go on seeing cards.
                for frames in catch_up(subjects):
                    if frames is None:
                        return
                    yield frames
            if context.stopping.is_set():
                return
            if is_beat:
                yield b": heartbeat\n\n"
            bell.wait(beat_at - time.monotonic())
            pace()


def match_events(context: Context, id: str, caller: Caller | None, after: int) -> Iterator[bytes]:
    def catch_up(_subjects: Subjects) -> Iterator[bytes | None]:
        nonlocal after
        while True:
            events, are_last = lookup.events(context, id, caller, after, lookup.EVENTS_AT_A_TIME)
            if events:
                after = events[-1]["seq"]
                yield b"".join(map(_frame, events))
            if are_last:
                yield None
            if len(events) < lookup.EVENTS_AT_A_TIME:
                return

    return server_sent(context, caller, id, catch_up)


def _frame(event: Json) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], orjson.dumps(event))
