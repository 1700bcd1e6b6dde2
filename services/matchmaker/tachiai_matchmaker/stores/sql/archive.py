"""Settled matches in SQL."""

from collections.abc import Sequence
from typing import Any, Final

import orjson
from sqlalchemy import ColumnElement, Connection, Row, bindparam, select, union

from tachiai_matchmaker.model.match import (
    Clock,
    Match,
    Player,
    Seat,
    Summary,
    Terms,
    Transcript,
    Via,
)
from tachiai_matchmaker.stores.rulesets import digest
from tachiai_matchmaker.stores.sql import custom_rulesets, transcripts
from tachiai_matchmaker.stores.sql.accounts import joined_player
from tachiai_matchmaker.stores.sql.tables import (
    insert_unless_there,
    match_parts,
    matches,
    players,
    seats,
)
from tachiai_matchmaker.stores.sql.tournament_tables import tournaments
from tachiai_shared.games import Json

#: Of the `summary` and `transcript` columns.
FORMAT: Final = 1

#: About what a match's rows and their indexes take, besides its course.
_ROW_BYTES: Final = 1500
_BATCH: Final = 500
_SUMMARY_COLUMNS: Final = [column for column in matches.c if column.name != "transcript"]
# Every match needs these, and building a statement costs more than running it.
_BY_ID: Final = select(matches).where(matches.c.id == bindparam("id"))
_OWNERS: Final = select(players.c.id, players.c.name, players.c.bot).where(
    players.c.id.in_(bindparam("ids", expanding=True))
)
_SEATS: Final = (
    select(seats, players.c.name, players.c.bot)
    .outerjoin(players, players.c.id == seats.c.player_id)
    .where(seats.c.number.in_(bindparam("numbers", expanding=True)))
    .order_by(seats.c.number, seats.c.seat)
)


class LaterFormat(Exception):
    """A match was settled by a later release, in a form that this one cannot read."""


def match_row(summary: Summary, transcript: bytes) -> Json:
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
    if summary.logged:
        details |= {"logged": summary.logged, "fault": summary.fault}
    if terms.custom_name:
        details["custom_name"] = terms.custom_name
    if terms.link:
        details["link"] = terms.link.id
    return _filters(summary) | {
        "id": terms.id,
        "link_owner": terms.link and terms.link.owner.id,
        "rated": summary.is_rated,
        "tournament": terms.tournament,
        "taken_from": terms.taken_from and terms.taken_from["match"],
        "taken_at": terms.taken_from and terms.taken_from["index"],
        "format": FORMAT,
        "summary": orjson.dumps(details).decode(),
        "transcript": transcript,
    }


def seat_rows(number: int, summary: Summary) -> list[Json]:
    return [
        _filters(summary)
        | {"number": number, "seat": index, "player_id": seat.player.id}
        | {"rating": seat.rating, "rating_change": seat.rating_change}
        for index, seat in enumerate(summary.terms.seats)
    ]


def store(connection: Connection, match: Match, packed: transcripts.Packed) -> tuple[bool, int]:
    """Returns whether this call stored the match, which is stored once, and the bytes it takes."""
    summary, size = match.summary, _ROW_BYTES + packed.size
    row = match_row(summary, packed.transcript)
    if not summary.terms.is_public:
        row["ruleset"] = digest(match.ruleset)
        size += custom_rulesets.keep(connection, row["ruleset"], match.ruleset, row["id"])
    insert = insert_unless_there(connection, matches).returning(matches.c.number)
    if (number := connection.scalar(insert, row)) is None:
        return False, size
    connection.execute(seats.insert(), seat_rows(number, summary))
    if packed.parts:
        connection.execute(match_parts.insert(), [it | {"number": number} for it in packed.parts])
    return True, size


def find(
    connection: Connection, id: str, kind: str = "events", span: range = range(0)
) -> tuple[Match, list[Json]] | None:
    """The match, and that span of its `events` or its `log`."""
    if (row := connection.execute(_BY_ID, {"id": id}).first()) is None:
        return None
    (summary,) = _with_seats(connection, [row])
    head = transcripts.unpacked(row.transcript)
    if (match := _match(connection, summary, row.ruleset, head)) is None:
        return None
    return match, transcripts.read_items(connection, row.number, head, kind, span)


def transcript(connection: Connection, summary: Summary) -> Transcript | None:
    """Returns None if the match is not settled, or has been deleted since."""
    query = select(matches.c.number, matches.c.ruleset, matches.c.transcript)
    if (row := connection.execute(query.filter_by(id=summary.terms.id)).first()) is None:
        return None
    head = transcripts.unpacked(row.transcript)
    log = transcripts.read_items(connection, row.number, head, "log", transcripts.EVERYTHING)
    if (match := _match(connection, summary, row.ruleset, head)) is None:
        return None
    return Transcript(match, log, transcripts.read_times(connection, row.number, head))


def summaries(connection: Connection, which: ColumnElement[bool]) -> list[Summary]:
    """In the order of their settling."""
    query = select(*_SUMMARY_COLUMNS).where(which).order_by(matches.c.number)
    return _with_seats(connection, connection.execute(query).all())


def stored_among(connection: Connection, ids: list[str]) -> Sequence[str]:
    return connection.scalars(select(matches.c.id).where(matches.c.id.in_(ids))).all()


def forget_private(connection: Connection, player_id: str, all_unrated: bool = False) -> int:
    """Deletes a batch of an account's custom matches, or of `all_unrated`, and returns how many.

    They are those that it played, organised or offered by a link, unless another account that
    still exists did too. With `all_unrated`, another's link keeps none. The rulesets that nothing
    uses any more go with them.
    """
    organised = tournaments.c.id == matches.c.tournament
    own = union(
        select(seats.c.number).filter_by(player_id=player_id),
        select(matches.c.number).filter_by(link_owner=player_id),
        select(matches.c.number)
        .join(tournaments, organised)
        .where(tournaments.c.organiser_id == player_id),
    )
    others = select(players.c.id).where(players.c.id != player_id, players.c.standing != "deleted")
    seated = others.join(seats, seats.c.player_id == players.c.id)
    organising = others.join(tournaments, tournaments.c.organiser_id == players.c.id)
    query = select(matches.c.number, matches.c.ruleset).where(
        matches.c.number.in_(own),
        ~matches.c.rated if all_unrated else matches.c.ruleset.is_not(None),
        ~seated.where(seats.c.number == matches.c.number).exists(),
        ~organising.where(organised).exists(),
    )
    if not all_unrated:
        query = query.where(~others.where(players.c.id == matches.c.link_owner).exists())
    found = connection.execute(query.limit(_BATCH)).all()
    for table in (match_parts, seats, matches):
        connection.execute(table.delete().where(table.c.number.in_([it.number for it in found])))
    custom_rulesets.drop_unused(connection, {row.ruleset for row in found if row.ruleset})
    return len(found)


def _match(
    connection: Connection, summary: Summary, custom: str | None, head: Json
) -> Match | None:
    """Returns None if its ruleset has just been deleted, and the match with it."""
    named = orjson.dumps(head["ruleset"])
    if (ruleset := custom_rulesets.read(connection, custom) if custom else named) is None:
        return None
    state, event_count = orjson.dumps(head["state"]), transcripts.event_count(head)
    return Match(summary, ruleset, state, event_count, is_settled=True)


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
    feedback: dict[int, dict[int, Json]] = {row.number: {} for row in rows}
    for seat in connection.execute(_SEATS, {"numbers": list(seated)}):
        player = joined_player(seat.player_id, seat.name, seat.bot)
        seated[seat.number].append(Seat(player, seat.rating, seat.rating_change))
        if seat.fun and seat.name:
            feedback[seat.number][seat.seat] = {"fun": seat.fun, "comment": seat.comment}
    ids = list({row.link_owner for row in rows if row.link_owner})
    owners = {it.id: Player(*it) for it in connection.execute(_OWNERS, {"ids": ids})} if ids else {}
    return [
        _summary(row, seated[row.number], feedback[row.number], owners.get(row.link_owner))
        for row in rows
    ]


def _summary(
    row: Row[Any], seated: list[Seat], feedback: dict[int, Json], link_owner: Player | None
) -> Summary:
    if row.format != FORMAT:
        detail = f"Match {row.id} is stored in format {row.format}, by a later release."
        raise LaterFormat(f"{detail} This one reads format {FORMAT}.")
    details = orjson.loads(row.summary)
    for seat, (bot_version, unrated_reason) in zip(seated, details.get("seats", ()), strict=False):
        seat.bot_version, seat.unrated_reason = bot_version, unrated_reason
    fixed = (details["ruleset_name"], row.rated, details["seed"], Clock(**details["clock"]))
    taken_from = {"match": row.taken_from, "index": row.taken_at} if row.taken_from else None
    terms = Terms(row.id, row.game, *fixed, seated, row.tournament, taken_from)
    terms.custom_name = details.get("custom_name")
    terms.link = Via(details["link"], link_owner) if link_owner else None
    return Summary(
        terms,
        row.status,
        details["version"],
        None,
        details["remaining_ms"],
        row.created_us,
        row.finished_ms,
        details["result"],
        details["abort_reason"],
        absent=details.get("absent", ()),
        fault=details.get("fault"),
        logged=details.get("logged", ()),
        feedback=feedback,
    )
