"""Prepares the logs of an ended match's hosted bots for SQL."""

from contextlib import suppress
from itertools import accumulate
from typing import Final

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Course, Hosted
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.redis import Refused
from tachiai_matchmaker.stores.sql import program_logs
from tachiai_shared.games import Json

#: The part of an owner's stored bytes that output leaves free, so that it never holds up a match.
_KEPT_FREE: Final = {"own": 1 / 2, "guests": 3 / 4}


def collect(context: Context, course: Course) -> dict[int, bytes]:
    """Returns by seat each log that has anything in it, packed and charged to its owner."""
    terms, found = course.match.summary.terms, {}
    if terms.owners and (logs := context.hosted_turns.logs(terms.id)):
        played = [0, *accumulate(len(orjson.loads(entry)["actions"]) for entry in course.log)]
        for seat, log in logs.items():
            for item in log["items"]:
                item["index"] = played[item["version"] - 1]
            if hosted := terms.seats[seat].hosted:
                found[seat] = _within_quota(context, hosted, terms.line_for(hosted.owner), log)
    return found


def _within_quota(context: Context, hosted: Hosted, line: str, log: Json) -> bytes:
    """With no room for the output, only the error is kept."""
    content = program_logs.packed(log)
    kept_free = round(quotas.ACCOUNT_BYTES.most * _KEPT_FREE[line])
    with suppress(Refused):
        quotas.spend(
            context, hosted.owner, hosted.address, program_logs.size_of(content), kept_free
        )
        return content
    failed = [item | {"output": ""} for item in log["items"] if item["error"]]
    return program_logs.packed({"items": failed, "cut": True})
