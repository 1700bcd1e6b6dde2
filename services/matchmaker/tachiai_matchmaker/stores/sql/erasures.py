"""Takes an account's own words and cards out of tournaments and settled matches."""

from collections.abc import Sequence
from functools import cache

import orjson
from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select, tuple_

from tachiai_matchmaker.model.tournament import ERASED_NAME, ERASED_RULESET, UNFINISHED
from tachiai_matchmaker.stores.sql.tables import erasures, matches, seats, version_results
from tachiai_matchmaker.stores.sql.tournament_lists import concerns
from tachiai_matchmaker.stores.sql.tournament_tables import entrants, fixtures, tournaments


def waiting(connection: Connection, count: int) -> Sequence[str]:
    """Returns deleted accounts that are still to be erased, and whose tournaments are at rest."""
    return connection.scalars(_waiting(count)).all()


@cache
def _waiting(count: int) -> Select[str]:
    is_busy = select(tournaments.c.id).where(_is_busy(erasures.c.player_id)).exists()
    # At random, so that one whose erasing fails holds up no other.
    return select(erasures.c.player_id).where(~is_busy).order_by(func.random()).limit(count)


def mark_done(connection: Connection, player_id: str) -> None:
    connection.execute(erasures.delete().filter_by(player_id=player_id))


def busy_tournaments(connection: Connection, organiser_id: str) -> Sequence[str]:
    """Returns those that are unfinished, or were cancelled and still have a match under way."""
    return connection.scalars(select(tournaments.c.id).where(_is_busy(organiser_id))).all()


def tournaments_of(connection: Connection, player_id: str) -> dict[str, bool]:
    """Returns the ids of those that it has a part in, each with whether it is the organiser."""
    query = select(tournaments.c.id, tournaments.c.organiser_id == player_id)
    return dict(connection.execute(query.where(concerns(player_id))).all())


def delete_tournament(connection: Connection, id: str) -> None:
    connection.execute(tournaments.delete().filter_by(id=id))
    for table in (entrants, fixtures):
        connection.execute(table.delete().filter_by(tournament_id=id))


def erase_from_tournament(connection: Connection, id: str, player_id: str) -> None:
    """Erases the player's versions, and if it is the organiser the title and any custom cards."""
    row = connection.execute(select(tournaments).filter_by(id=id).with_for_update()).first()
    if row is None:
        return
    conditions, details = orjson.loads(row.conditions), orjson.loads(row.details)
    duels = orjson.loads(row.duels or "[]")
    if row.organiser_id == player_id:
        conditions |= {"name": ERASED_NAME, "address_hash": None}
        conditions["ruleset"] = conditions["ruleset"] if row.public else ERASED_RULESET
    for rating in details["ratings"]:
        if rating["bot"] == player_id:
            rating["version"] = None
    for duel in duels:
        if player_id in duel["bots"]:
            duel["bot_versions"][player_id] = None
    erased = {"conditions": conditions, "details": details, "duels": duels}
    values = {name: orjson.dumps(it).decode() for name, it in erased.items()}
    connection.execute(tournaments.update().filter_by(id=id), values | {"version": row.version + 1})
    entrant = entrants.update().filter_by(tournament_id=id, player_id=player_id)
    connection.execute(entrant.values(bot_version=None))


def seats_of(connection: Connection, player_id: str) -> list[tuple[int, int]]:
    """Returns the number of each of its settled matches, with its seat there."""
    query = select(seats.c.number, seats.c.seat).filter_by(player_id=player_id)
    return [(number, seat) for number, seat in connection.execute(query)]


def erase_from_matches(connection: Connection, seat_by_number: dict[int, int]) -> None:
    """Erases the `bot_version` and the feedback of those seats."""
    query = select(matches.c.number, matches.c.summary).where(matches.c.number.in_(seat_by_number))
    changed = []
    for number, text in connection.execute(query.order_by(matches.c.number).with_for_update()):
        summary = orjson.loads(text)
        if "seats" in summary and (seat := summary["seats"][seat_by_number[number]])[0] is not None:
            seat[0] = None
            changed.append({"key": number, "summary": orjson.dumps(summary).decode()})
    if changed:
        connection.execute(matches.update().where(matches.c.number == bindparam("key")), changed)
    own = tuple_(seats.c.number, seats.c.seat).in_(list(seat_by_number.items()))
    # The plain `number` lets SQLite use the primary key.
    given = seats.update().where(seats.c.number.in_(seat_by_number), own, seats.c.fun.is_not(None))
    connection.execute(given.values(fun=None, comment=None))


def delete_versions(connection: Connection, player_id: str) -> int:
    """Deletes its results by version, and returns how many versions there were."""
    delete = version_results.delete().filter_by(player_id=player_id)
    return len(set(connection.scalars(delete.returning(version_results.c.bot_version))))


def _is_busy(organiser_id: str | ColumnElement[str]) -> ColumnElement[bool]:
    under_way = select(fixtures.c.tournament_id).where(
        fixtures.c.progress.in_(("starting", "live"))
    )
    is_at_work = tournaments.c.status.in_(UNFINISHED) | tournaments.c.id.in_(under_way)
    return (tournaments.c.organiser_id == organiser_id) & is_at_work
