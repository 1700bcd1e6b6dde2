"""The news of a move, as `match_act.lua` writes it. It has all that the move changed."""

import time
from typing import NamedTuple

from tachiai_matchmaker.model.match import Match, Summary


class Move(NamedTuple):
    match_id: str
    version: int
    to_move: int
    event_count: int
    size: int
    clocks_stopped: bool
    remaining_ms: list[int]
    state: bytes
    #: By this process's monotonic clock.
    heard_at: float

    def after(self, earlier: Match) -> Match:
        """Returns the match as this move left it, from any other copy of it."""
        before, remaining_ms = earlier.summary, list(self.remaining_ms)
        if not (self.clocks_stopped or before.terms.seats[self.to_move].player.is_run_here):
            since = round((time.monotonic() - self.heard_at) * 1000)
            remaining_ms[self.to_move] = max(0, remaining_ms[self.to_move] - since)
        head = (before.terms, "live", self.version, self.to_move, remaining_ms, before.created_us)
        summary = Summary(*head, None, None, None, self.clocks_stopped)
        return Match(summary, earlier.ruleset, self.state, self.event_count, self.size)


def read_move(message: bytes) -> Move:
    id, version, to_move, event_count, size, stopped, left, state = message.split(b" ", 7)
    return Move(
        id.decode(),
        int(version),
        int(to_move),
        int(event_count),
        int(size),
        stopped == b"1",
        [int(each) for each in left.split(b",")],
        state,
        time.monotonic(),
    )
