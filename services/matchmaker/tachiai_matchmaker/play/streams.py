"""Answers that stay open: server-sent events and exports. Each takes a place in a quota."""

import contextlib
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Final

import orjson

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.callers import Account, Caller
from tachiai_matchmaker.model.ids import new_id, signature
from tachiai_matchmaker.play import lookup
from tachiai_matchmaker.players import quotas, tokens
from tachiai_matchmaker.stores.redis.news import ANYTHING, OPPONENT_TO_MOVE
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem

HEARTBEAT_SECONDS: Final = 15.0
_LEASE_SECONDS: Final = 120
_EVENTS_AT_A_TIME: Final = 500

#: Gives the frames that news on these subjects leads to. A None among them ends the stream.
CatchUp = Callable[[list[str]], Iterable[bytes | None]]


class Stream:
    """A WSGI body that holds one of its caller's places until it is closed."""

    def __init__(
        self,
        context: Context,
        caller: Caller | None,
        address: str,
        chunks: Iterator[bytes],
        quota: quotas.Quota | None = None,
    ) -> None:
        self._context, self._chunks, self._id = context, chunks, new_id("s")
        if isinstance(caller, Account):
            self._quota, self._holder = quota or quotas.STREAMS, caller.player.id
        else:
            self._quota = quota or quotas.ADDRESS_STREAMS
            self._holder = signature(context.secret, "address", address)[:16]
        if quota:
            self._holder += f":{quota.name}"
        self._renew_at = 0.0
        self._keep_place()

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._chunks:
            yield chunk
            with contextlib.suppress(Problem, *OUTAGES):
                self._keep_place()

    def close(self) -> None:
        if isinstance(self._chunks, Generator):
            self._chunks.close()
        if self._quota.allowed(self._context):
            with contextlib.suppress(*OUTAGES):
                self._context.usage.end_stream(self._holder, self._id)

    def _keep_place(self) -> None:
        allowed = self._quota.allowed(self._context)
        if allowed and time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + _LEASE_SECONDS / 2
            usage = self._context.usage
            if not usage.lease_stream(self._holder, self._id, _LEASE_SECONDS, allowed):
                raise self._quota.refusal(HEARTBEAT_SECONDS)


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
                subjects.append(ANYTHING)
            if subjects != [OPPONENT_TO_MOVE]:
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


def match_events(context: Context, id: str, caller: Caller | None, after: int) -> Iterator[bytes]:
    def catch_up(_subjects: list[str]) -> Iterator[bytes | None]:
        nonlocal after
        while True:
            events, are_last = lookup.events(context, id, caller, after, _EVENTS_AT_A_TIME)
            if events:
                after = events[-1]["seq"]
                yield b"".join(map(_frame, events))
            if are_last:
                yield None
            if len(events) < _EVENTS_AT_A_TIME:
                return
            time.sleep(0.001)  # Others' requests go first.

    return server_sent(context, caller, id, catch_up)


def _frame(event: Json) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], orjson.dumps(event))
