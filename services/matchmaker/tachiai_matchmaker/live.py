"""Reads matches from Redis, which holds each one from its start until it is settled."""

from collections.abc import Iterator
from typing import Any

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.match import Match, Summary, Terms, Transcript
from tachiai_shared.games import Json


def read_summary(reply: list[Any]) -> Summary:
    terms, status, version, to_move, left0, left1, created, finished, result, abort_reason = reply
    return Summary(
        Terms.from_json(orjson.loads(terms)),
        status.decode(),
        version,
        to_move,
        [left0, left1],
        int(created),
        finished,
        result and orjson.loads(result),
        abort_reason and abort_reason.decode(),
    )


def find(
    context: Context, id: str, reader: str | None, after: int | None = None
) -> tuple[Match, list[Json]] | None:
    """The match and, with `after`, its later events."""
    reply = context.run("match_read", id, reader or "", *(() if after is None else (after,)))
    return None if reply is None else (_read_match(reply[0]), _parsed(reply[1]))


def transcript(context: Context, id: str) -> Transcript | None:
    if (reply := context.run("match_export", id)) is None:
        return None
    return Transcript(_read_match(reply[0]), _parsed(reply[1]), _parsed(reply[2]))


def newest(context: Context, index: str, before_us: int, batch: int) -> Iterator[Summary]:
    while summaries := context.run("match_list", index, before_us, batch):
        for summary in map(read_summary, summaries):
            before_us = summary.created_us
            yield summary
        if len(summaries) < batch:
            return


def _read_match(reply: list[Any]) -> Match:
    summary, ruleset, state, event_count = reply
    return Match(read_summary(summary), ruleset, state, event_count)


def _parsed(items: list[bytes]) -> list[Json]:
    return [orjson.loads(item) for item in items]
