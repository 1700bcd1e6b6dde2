"""Settled matches in SQL."""

import zlib
from collections.abc import Sequence
from typing import Any, Final

import orjson
from sqlalchemy import ColumnElement, Connection, Row, select

from tachiai_matchmaker.match import (
    Clock,
    Match,
    Player,
    Seat,
    Summary,
    Terms,
    Transcript,
    house_bot_of,
)
from tachiai_matchmaker.tables import insert_unless_there, matches, players, seats
from tachiai_shared.games import Json

#: Of the `summary` and `transcript` columns.
FORMAT: Final = 1

_SUMMARY_COLUMNS: Final = [column for column in matches.c if column.name != "transcript"]


def match_row(transcript: Transcript) -> Json:
    match, summary = transcript.match, transcript.match.summary
    terms = summary.terms
    details = {
        "ruleset_name": terms.ruleset_name,
        "seed": terms.seed,
        "clock": terms.clock,
        "version": summary.version,
        "remaining_ms": summary.remaining_ms,
        "result": summary.result,
        "abort_reason": summary.abort_reason,
    }
    course = {
        "ruleset": orjson.Fragment(match.ruleset),
        "state": orjson.Fragment(match.state),
        "log": transcript.log,
        "events": transcript.events,
    }
    return _filters(summary) | {
        "id": terms.id,
        "finished_ms": summary.finished_ms,
        "rated": terms.rated,
        "format": FORMAT,
        "summary": orjson.dumps(details).decode(),
        "transcript": zlib.compress(orjson.dumps(course), 3),
    }


def seat_rows(number: int, summary: Summary) -> list[Json]:
    return [
        _filters(summary)
        | {"number": number, "seat": index, "player_id": seat.player.id}
        | {"rating": seat.rating, "rating_change": seat.rating_change}
        for index, seat in enumerate(summary.terms.seats)
    ]


def store(connection: Connection, row: Json, summary: Summary) -> bool:
    """Whether this call stored the match: it is stored once."""
    insert = insert_unless_there(connection, matches).returning(matches.c.number)
    if (number := connection.scalar(insert, row)) is None:
        return False
    connection.execute(seats.insert(), seat_rows(number, summary))
    return True


def transcript(connection: Connection, id: str) -> Transcript | None:
    row = connection.execute(select(matches).where(matches.c.id == id)).first()
    if row is None:
        return None
    course = orjson.loads(zlib.decompress(row.transcript))
    (summary,) = _with_seats(connection, [row])
    ruleset, state = orjson.dumps(course["ruleset"]), orjson.dumps(course["state"])
    match = Match(summary, ruleset, state, len(course["events"]))
    return Transcript(match, course["log"], course["events"])


def summaries(connection: Connection, which: ColumnElement[bool]) -> list[Summary]:
    """In the order of their settling."""
    query = select(*_SUMMARY_COLUMNS).where(which).order_by(matches.c.number)
    return _with_seats(connection, connection.execute(query).all())


def _filters(summary: Summary) -> Json:
    return {
        "game": summary.terms.game,
        "status": summary.status,
        "public": summary.terms.is_public,
        "created_us": summary.created_us,
    }


def _with_seats(connection: Connection, rows: Sequence[Row[Any]]) -> list[Summary]:
    """Names are joined in, never copied, so that a deleted account's name is gone everywhere."""
    seated: dict[int, list[Seat]] = {row.number: [] for row in rows}
    query = (
        select(seats, players.c.name, players.c.bot)
        .outerjoin(players, players.c.id == seats.c.player_id)
        .where(seats.c.number.in_(seated))
        .order_by(seats.c.number, seats.c.seat)
    )
    for seat in connection.execute(query):
        house_bot = house_bot_of(seat.player_id)
        player = Player(seat.player_id, house_bot or seat.name, bool(house_bot or seat.bot))
        seated[seat.number].append(Seat(player, seat.rating, seat.rating_change))
    return [_summary(row, seated[row.number]) for row in rows]


def _summary(row: Row[Any], seated: list[Seat]) -> Summary:
    details = orjson.loads(row.summary)
    clock = Clock(**details["clock"])
    return Summary(
        Terms(row.id, row.game, details["ruleset_name"], row.rated, details["seed"], clock, seated),
        row.status,
        details["version"],
        None,
        details["remaining_ms"],
        row.created_us,
        row.finished_ms,
        details["result"],
        details["abort_reason"],
    )
