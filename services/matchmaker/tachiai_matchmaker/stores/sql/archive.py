"""Settled matches in SQL."""

from collections.abc import Sequence
from typing import Any, Final

import orjson
from sqlalchemy import ColumnElement, Connection, Row, case, func, select

from tachiai_matchmaker.model.match import (
    Clock,
    Match,
    Player,
    Seat,
    Summary,
    Terms,
    Transcript,
    house_bot_of,
)
from tachiai_matchmaker.stores.sql import transcripts
from tachiai_matchmaker.stores.sql.tables import (
    insert_unless_there,
    match_parts,
    matches,
    players,
    seats,
)
from tachiai_shared.games import Json

#: Of the `summary` and `transcript` columns.
FORMAT: Final = 1

_SUMMARY_COLUMNS: Final = [column for column in matches.c if column.name != "transcript"]


class LaterFormat(Exception):
    """A match was settled by a later release, in a form that this one cannot read."""


def match_row(transcript: Transcript) -> Json:
    summary = transcript.match.summary
    terms = summary.terms
    details = {
        "ruleset_name": terms.ruleset_name,
        "seed": terms.seed,
        "clock": terms.clock,
        "version": summary.version,
        "remaining_ms": summary.remaining_ms,
        "result": summary.result,
        "abort_reason": summary.abort_reason,
        "absent": summary.absent,
        "seats": [[seat.bot_version, seat.unrated_reason] for seat in terms.seats],
    }
    return _filters(summary) | {
        "id": terms.id,
        "rated": summary.is_rated,
        "tournament": terms.tournament,
        "taken_from": terms.taken_from and terms.taken_from["match"],
        "taken_at": terms.taken_from and terms.taken_from["index"],
        "format": FORMAT,
        "summary": orjson.dumps(details).decode(),
        "transcript": transcripts.packed(_course(transcript)),
    }


def seat_rows(number: int, summary: Summary) -> list[Json]:
    return [
        _filters(summary)
        | {"number": number, "seat": index, "player_id": seat.player.id}
        | {"rating": seat.rating, "rating_change": seat.rating_change}
        for index, seat in enumerate(summary.terms.seats)
    ]


def store(connection: Connection, transcript: Transcript) -> bool:
    """Whether this call stored the match: it is stored once."""
    row = match_row(transcript)
    insert = insert_unless_there(connection, matches).returning(matches.c.number)
    if (number := connection.scalar(insert, row)) is None:
        return False
    connection.execute(seats.insert(), seat_rows(number, transcript.match.summary))
    if len(row["transcript"]) > transcripts.LONG:
        parts = transcripts.parts_of(_course(transcript))
        connection.execute(match_parts.insert(), [part | {"number": number} for part in parts])
    return True


def find(
    connection: Connection, id: str, kind: str = "events", span: range = range(0)
) -> tuple[Match, list[Json]] | None:
    """The match, and that span of its `events` or its `log`."""
    short = case((func.length(matches.c.transcript) <= transcripts.LONG, matches.c.transcript))
    query = select(*_SUMMARY_COLUMNS, short.label("short")).where(matches.c.id == id)
    if (row := connection.execute(query).first()) is None:
        return None
    (summary,) = _with_seats(connection, [row])
    if row.short is None:
        position = transcripts.read_position(connection, row.number)
        return _match(summary, position), transcripts.read_items(connection, row.number, kind, span)
    course = transcripts.unpacked(row.short)
    return _match(summary, transcripts.position_of(course)), course[kind][span.start : span.stop]


def transcript(connection: Connection, summary: Summary) -> Transcript:
    """The whole course of a match that is known to be settled."""
    course = transcripts.read_course(connection, summary.terms.id)
    match = _match(summary, transcripts.position_of(course))
    return Transcript(match, course["log"], course["events"])


def summaries(connection: Connection, which: ColumnElement[bool]) -> list[Summary]:
    """In the order of their settling."""
    query = select(*_SUMMARY_COLUMNS).where(which).order_by(matches.c.number)
    return _with_seats(connection, connection.execute(query).all())


def stored_among(connection: Connection, ids: list[str]) -> Sequence[str]:
    return connection.scalars(select(matches.c.id).where(matches.c.id.in_(ids))).all()


def _course(transcript: Transcript) -> Json:
    return {
        "ruleset": orjson.Fragment(transcript.match.ruleset),
        "state": orjson.Fragment(transcript.match.state),
        "log": transcript.log,
        "events": transcript.events,
    }


def _match(summary: Summary, position: Json) -> Match:
    ruleset, state = orjson.dumps(position["ruleset"]), orjson.dumps(position["state"])
    return Match(summary, ruleset, state, position["events"], is_settled=True)


def _filters(summary: Summary) -> Json:
    return {
        "game": summary.terms.game,
        "status": summary.status,
        "public": summary.terms.is_listed,
        "created_us": summary.created_us,
        "finished_ms": summary.finished_ms,
    }


def _with_seats(connection: Connection, rows: Sequence[Any]) -> list[Summary]:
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
    if row.format != FORMAT:
        detail = f"Match {row.id} is stored in format {row.format}, by a later release."
        raise LaterFormat(f"{detail} This one reads format {FORMAT}.")
    details = orjson.loads(row.summary)
    for seat, (bot_version, unrated_reason) in zip(seated, details.get("seats", ()), strict=False):
        seat.bot_version, seat.unrated_reason = bot_version, unrated_reason
    fixed = (details["ruleset_name"], row.rated, details["seed"], Clock(**details["clock"]))
    taken_from = {"match": row.taken_from, "index": row.taken_at} if row.taken_from else None
    return Summary(
        Terms(row.id, row.game, *fixed, seated, row.tournament, taken_from),
        row.status,
        details["version"],
        None,
        details["remaining_ms"],
        row.created_us,
        row.finished_ms,
        details["result"],
        details["abort_reason"],
        absent=details.get("absent", ()),
    )
