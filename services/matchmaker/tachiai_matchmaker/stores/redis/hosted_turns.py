"""The turns and checks of hosted bots, and which of them may go to the broker now."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from tachiai_matchmaker.model.match import LINES, Summary
from tachiai_matchmaker.model.programs import LOG_BYTES
from tachiai_matchmaker.stores.redis.match_format import read_summary
from tachiai_matchmaker.stores.redis.scripts import Store, key
from tachiai_shared.games import Json


class Claim(NamedTuple):
    summary: Summary
    #: Which of the broker's lists it must go to, from 0.
    rank: int
    #: How often this turn has been claimed in a row.
    tries: int


class HostedTurns(Store):
    def due(self) -> list[str]:
        """Returns the owners whose bots have turns waiting, and none out."""
        return [owner.decode() for owner in self._run("hosted_due")]

    def claim(self, owner: str, broker_lists: Sequence[str], lines: Iterable[str]) -> Claim | None:
        """Claims the first turn in those of the owner's lines, unless it has one out."""
        reply = self._run("hosted_claim", owner, *broker_lists, *lines)
        return Claim(read_summary(reply[0]), reply[1] - 1, reply[2]) if reply else None

    def claim_check(self, owner: str, program: str, broker_list: str) -> int:
        """Returns how often it has been claimed in a row, or 0 if the owner has a check out."""
        return self._run("hosted_check", owner, program, broker_list) or 0

    def waiting(self) -> list[str]:
        """Returns the ids of the matches in which a hosted bot is to move."""
        return [
            id.decode()
            for owner in self._redis.smembers(key("hosted-owners"))
            for line in LINES
            for id in self._redis.zrange(key("hosted", owner.decode(), line), 0, -1)
        ]

    def note(
        self, id: str, seat: int, version: int, output: str, error: Json | None = None
    ) -> bool:
        """Keeps a decision's output, in place of any earlier. An error also resigns the seat.

        Returns whether the match was waiting for that decision.
        """
        failure = orjson.dumps({"version": version, "error": error}) if error else ""
        fault = orjson.dumps({"seat": seat, "kind": error["kind"]}) if error else ""
        return bool(self._run("hosted_note", id, seat, version, output, failure, fault, LOG_BYTES))

    def logs(self, id: str) -> dict[int, Json]:
        """Returns by seat a match's `items`, in order and without `index`, and its `cut`."""
        items: dict[int, dict[int, Json]] = {}
        stored = self._redis.hgetall(key("match", id, "output"))
        for field, value in stored.items():
            seat, what = field.decode().split(":")
            own = items.setdefault(int(seat), {})
            if what == "error" or what.isdigit():
                # The script cuts bytes, and so perhaps a character in two.
                output = {"output": value.decode(errors="ignore")}
                part = orjson.loads(value) if what == "error" else output | {"version": int(what)}
                own.setdefault(part["version"], {"output": "", "error": None}).update(part)
        return {
            seat: {"items": [own[it] for it in sorted(own)], "cut": b"%d:cut" % seat in stored}
            for seat, own in items.items()
            if own
        }
