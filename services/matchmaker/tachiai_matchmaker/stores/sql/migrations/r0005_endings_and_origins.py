"""Indexes matches by their end, marks those that were taken up, and mends what release 0.1 left."""

import json
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Connection, Integer, Text, text

from tachiai_matchmaker.model.names import shapes_of
from tachiai_matchmaker.stores.sql.origins import origin, read_course, settled_by_seed
from tachiai_matchmaker.stores.sql.transcripts import times_among

revision = "0005"
down_revision = "0004"

_VERSION = "player_id = :player AND game = :game AND bot_version = :version"


def upgrade() -> None:
    connection = op.get_bind()
    _index_endings()
    op.add_column("matchmaker_matches", Column("taken_from", Text))
    op.add_column("matchmaker_matches", Column("taken_at", Integer))
    _mark_taken_up(connection)
    _mend_name_shapes(connection)


def _index_endings() -> None:
    ended = Column("finished_ms", BigInteger, nullable=False, server_default="0")
    op.add_column("matchmaker_seats", ended)
    op.execute(
        "UPDATE matchmaker_seats SET finished_ms ="
        " (SELECT finished_ms FROM matchmaker_matches m WHERE m.number = matchmaker_seats.number)"
    )
    columns = ["game", "status", "public", "finished_ms", "created_us"]
    op.create_index("matchmaker_matches_by_end", "matchmaker_matches", columns)
    op.create_index("matchmaker_seats_by_end", "matchmaker_seats", ["player_id", *columns])


def _mark_taken_up(connection: Connection) -> None:
    read = text(
        "SELECT number, game, summary FROM matchmaker_matches WHERE id = :id AND tournament IS NULL"
    )
    mark = text(
        "UPDATE matchmaker_matches SET taken_from = :match, taken_at = :index, public = false"
        " WHERE number = :number"
    )
    unlist = text("UPDATE matchmaker_seats SET public = false WHERE number = :number")
    versions = set()
    for ids in settled_by_seed(connection).values():
        for place, id in enumerate(ids[1:], 1):
            # A tournament's match is never taken up from another.
            if row := connection.execute(read, {"id": id}).first():
                course, this = read_course(connection, id), {"number": row.number}
                found = origin(
                    connection, course["log"], times_among(course["events"]), ids[:place]
                )
                connection.execute(mark, found | this)
                connection.execute(unlist, this)
                versions |= _take_back_result(connection, row)
    for player, game, version in versions:
        _redate(connection, {"player": player, "game": game, "version": version})


def _take_back_result(connection: Connection, match: Any) -> set[tuple[str, str, str]]:
    """Removes the match from its bots' results by version, and returns those versions."""
    summary, changed = json.loads(match.summary), set()
    seated = text("SELECT seat, player_id FROM matchmaker_seats WHERE number = :number")
    for seat, player in connection.execute(seated, {"number": match.number}).all():
        version = _version_in(summary, seat)
        if summary["result"] and version:
            winners = summary["result"]["winners"]
            count = "wins" if seat in winners else "losses" if winners else "draws"
            change = f"SET {count} = {count} - 1 WHERE {_VERSION} AND {count} > 0"
            which = {"player": player, "game": match.game, "version": version}
            if connection.execute(
                text(f"UPDATE matchmaker_version_results {change}"), which
            ).rowcount:
                changed.add((player, match.game, version))
    return changed


def _redate(connection: Connection, which: dict[str, str]) -> None:
    """Dates a version by the last match that still counts, and deletes one that has none."""
    latest_first = text(
        "SELECT s.seat, s.finished_ms, m.summary FROM matchmaker_seats s"
        " JOIN matchmaker_matches m ON m.number = s.number"
        " WHERE s.player_id = :player AND s.game = :game AND s.status = 'finished'"
        " AND m.taken_from IS NULL ORDER BY s.finished_ms DESC"
    )
    with connection.execute(latest_first, which) as rows:
        own = (
            it for it in rows if _version_in(json.loads(it.summary), it.seat) == which["version"]
        )
        last = next(own, None)
    if last is None:
        connection.execute(text(f"DELETE FROM matchmaker_version_results WHERE {_VERSION}"), which)
    else:
        date = f"UPDATE matchmaker_version_results SET last_played_ms = :ms WHERE {_VERSION}"
        connection.execute(text(date), which | {"ms": last.finished_ms})


def _version_in(summary: dict[str, Any], seat: int) -> str | None:
    return summary["seats"][seat][0] if "seats" in summary else None


def _mend_name_shapes(connection: Connection) -> None:
    """Release 0.1, running beside 0.2, made and deleted accounts without their shapes."""
    op.execute(
        "DELETE FROM matchmaker_name_shapes"
        " WHERE player_id IN (SELECT id FROM matchmaker_players WHERE name IS NULL)"
    )
    shapeless = text(
        "SELECT id, name FROM matchmaker_players p"
        " LEFT JOIN matchmaker_name_shapes s ON s.player_id = p.id"
        " WHERE name IS NOT NULL AND s.shape IS NULL ORDER BY created_ms"
    )
    add = text(
        "INSERT INTO matchmaker_name_shapes (shape, player_id) VALUES (:shape, :id)"
        " ON CONFLICT DO NOTHING"
    )
    for id, name in connection.execute(shapeless).all():
        connection.execute(add, [{"shape": shape, "id": id} for shape in shapes_of(name)])
