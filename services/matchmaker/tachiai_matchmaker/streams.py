"""A match's events as server-sent events."""

import contextlib
import time
from collections.abc import Generator, Iterator
from typing import Final

import orjson

from tachiai_matchmaker import lookup, quotas, tokens
from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.ids import new_id, signature
from tachiai_matchmaker.scripts import key
from tachiai_matchmaker.tokens import Account, Caller
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem

HEARTBEAT_SECONDS: Final = 15.0
_LEASE_SECONDS: Final = 120


class Stream:
    """A WSGI body. It ends with the match, or early for the client to resume it."""

    def __init__(
        self, context: Context, match_id: str, caller: Caller | None, address: str, after: int
    ) -> None:
        self._context = context
        self._match_id = match_id
        self._caller = caller
        self._after = after
        self._id = new_id("s")
        if isinstance(caller, Account):
            self._quota, self._holder = quotas.STREAMS, caller.player.id
        else:
            self._quota = quotas.ADDRESS_STREAMS
            self._holder = signature(context.secret, "address", address)[:16]
        self._renew_at = 0.0
        self._keep_place()

    def __iter__(self) -> Iterator[bytes]:
        context = self._context
        with context.news.bell(self._match_id) as bell, contextlib.suppress(Problem, *OUTAGES):
            yield b"retry: 1000\n\n"
            while True:
                tokens.confirm(context, self._caller)  # A revoked one must not go on seeing cards.
                bell.clear()
                is_over = yield from self._catch_up()
                if is_over or context.stopping.is_set():
                    return
                bell.wait(HEARTBEAT_SECONDS)
                self._keep_place()

    def close(self) -> None:
        if self._quota.allowed(self._context):
            with contextlib.suppress(*OUTAGES):
                self._context.redis.zrem(key("streams", self._holder), self._id)

    def _catch_up(self) -> Generator[bytes, None, bool]:
        events, is_over = lookup.events(self._context, self._match_id, self._caller, self._after)
        if events:
            self._after = events[-1]["seq"]
        yield b"".join(map(_frame, events)) or b": heartbeat\n\n"
        return is_over

    def _keep_place(self) -> None:
        allowed = self._quota.allowed(self._context)
        if allowed and time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + _LEASE_SECONDS / 2
            if not self._context.run(
                "stream_lease", self._holder, self._id, _LEASE_SECONDS, allowed
            ):
                raise self._quota.refusal(HEARTBEAT_SECONDS)


def _frame(event: Json) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], orjson.dumps(event))
