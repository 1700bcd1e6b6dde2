"""Queries over many tournaments."""

from functools import cache
from typing import Any, Final, NamedTuple

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    case,
    func,
    select,
    tuple_,
    union,
)

from tachiai_matchmaker.model.delays import PATIENCE_MS
from tachiai_matchmaker.model.times import DAY, Now
from tachiai_matchmaker.model.tournament import STATUSES, UNFINISHED, Entry, Tournament
from tachiai_matchmaker.stores.sql.tables import matches
from tachiai_matchmaker.stores.sql.tournament_tables import entrants, fixtures, tournaments
from tachiai_matchmaker.stores.sql.tournaments import from_head, heads
from tachiai_shared.games import Json

#: In `/v1/me`. A player is in at most 20 series, each with up to two unfinished runs.
_MOST_OWN: Final = 50
_AGE: Final = (tournaments.c.created_ms, tournaments.c.id)
_NEWEST_FIRST: Final = [column.desc() for column in _AGE]
_IS_UNFINISHED: Final = tournaments.c.status.in_(UNFINISHED)

_DUE: Final = union(
    select(tournaments.c.id).where(tournaments.c.due_ms <= bindparam("wall_ms")),
    select(tournaments.c.id).where(tournaments.c.due_service_ms <= bindparam("service_ms")),
    # No wait is this long, so service time has gone back: Redis has lost its data.
    select(tournaments.c.id).where(tournaments.c.due_service_ms > bindparam("latest_ms")),
    select(fixtures.c.tournament_id).where(fixtures.c.progress == "starting"),
    select(fixtures.c.tournament_id)
    .join(matches, matches.c.id == fixtures.c.match)
    .where(fixtures.c.progress == "live"),
)
_DUE_WITH_ORGANISERS: Final = select(tournaments.c.id, tournaments.c.organiser_id).where(
    tournaments.c.id.in_(_DUE)
)


class Search(NamedTuple):
    status: str | None
    #: Its organiser, or an entrant.
    player_id: str | None
    series: str | None
    with_private: bool


def due(connection: Connection, now: Now) -> dict[str, str]:
    """Returns those whose time has come, or that have a match to start or a result to enter.

    Each one's id gives its organiser's.
    """
    times = now._asdict() | {"latest_ms": now.service_ms + PATIENCE_MS}
    return dict(connection.execute(_DUE_WITH_ORGANISERS, times).all())


def version(connection: Connection, id: str) -> int | None:
    found: int | None = connection.scalar(select(tournaments.c.version).filter_by(id=id))
    return found


def newest(
    connection: Connection, search: Search, before: tuple[int, str] | None, count: int
) -> list[Tournament]:
    """`before` is a `created_ms` and an id."""
    query = heads().order_by(*_NEWEST_FIRST).limit(count)
    if search.player_id:
        query = query.where(concerns(search.player_id))
    if search.series:
        query = query.where(tournaments.c.series == search.series)
    if not search.with_private:
        query = query.where(tournaments.c.public)
    if before:
        query = query.where(tuple_(*_AGE) < before)
    # One index range for each status.
    rows = [
        row
        for each in ([search.status] if search.status else STATUSES)
        for row in connection.execute(query.where(tournaments.c.status == each))
    ]
    rows.sort(key=lambda row: (row.created_ms, row.id), reverse=True)
    return [from_head(row) for row in rows[:count]]


def awaiting(connection: Connection, player_id: str, since_ms: int, count: int) -> list[Tournament]:
    """The player's that are unfinished or were made since then, the unfinished first."""
    is_current = _IS_UNFINISHED | (tournaments.c.created_ms >= since_ms)
    query = heads().where(concerns(player_id), is_current)
    query = query.order_by(_IS_UNFINISHED.desc(), *_NEWEST_FIRST).limit(count)
    return [from_head(row) for row in connection.execute(query)]


class OwnEntry(NamedTuple):
    head: Tournament
    entry: Entry
    sits_out: bool
    rested_ms: int


@cache
def _own_entries() -> Select[Any]:
    is_invited = entrants.c.entry == "invited"
    return (
        heads()
        .add_columns(entrants.c.entry, entrants.c.sits_out, entrants.c.rested_ms)
        .join(entrants, entrants.c.tournament_id == tournaments.c.id)
        .where(entrants.c.player_id == bindparam("player_id"), entrants.c.entry != "left")
        .where(_IS_UNFINISHED)
        .order_by(is_invited, tournaments.c.status == "open", *_NEWEST_FIRST)
        .limit(_MOST_OWN)
    )


def own_entries(connection: Connection, player_id: str) -> list[OwnEntry]:
    """Returns the unfinished ones that the player is in, the running first, then invitations."""
    rows = connection.execute(_own_entries(), {"player_id": player_id})
    return [OwnEntry(from_head(row), row.entry, row.sits_out, row.rested_ms) for row in rows]


def head(connection: Connection, id: str) -> Tournament | None:
    row = connection.execute(heads().where(tournaments.c.id == id)).first()
    return None if row is None else from_head(row)


def sizes(connection: Connection, ids: list[str]) -> dict[str, int]:
    """How many are in each."""
    query = (
        select(entrants.c.tournament_id, func.count())
        .where(entrants.c.tournament_id.in_(ids), entrants.c.entry.in_(("joined", "absent")))
        .group_by(entrants.c.tournament_id)
    )
    return dict(connection.execute(query).all())


def entries(connection: Connection, ids: list[str], player_id: str) -> dict[str, Entry]:
    query = select(entrants.c.tournament_id, entrants.c.entry).filter_by(player_id=player_id)
    rows = connection.execute(query.where(entrants.c.tournament_id.in_(ids)))
    return dict(rows.all())


def first_unfinished_from(connection: Connection, run: Tournament) -> str | None:
    """Of this run and the later ones."""
    query = select(tournaments.c.id).filter_by(series=run.series).order_by(tournaments.c.run)
    id: str | None = connection.scalar(query.where(tournaments.c.run >= run.run, _IS_UNFINISHED))
    return id


def earlier_runs(connection: Connection, run: Tournament, count: int) -> list[Tournament]:
    """The latest finished ones, oldest first."""
    query = heads().where(
        tournaments.c.series == run.series,
        tournaments.c.run < run.run,
        tournaments.c.status == "finished",
    )
    rows = connection.execute(query.order_by(tournaments.c.run.desc()).limit(count)).all()
    return [from_head(row) for row in reversed(rows)]


def duels_of(connection: Connection, id: str) -> list[Json]:
    duels: list[Json] = orjson.loads(
        connection.scalar(select(tournaments.c.duels).filter_by(id=id)) or "[]"
    )
    return duels


def save_duels(connection: Connection, id: str, duels: list[Json]) -> None:
    this = tournaments.c.id == id
    connection.execute(tournaments.update().where(this), {"duels": orjson.dumps(duels).decode()})


def count_organised(connection: Connection, player_id: str) -> int:
    """Unfinished ones. A repeat counts once, here and in `count_entered`."""
    return _count_series(connection, _IS_UNFINISHED, tournaments.c.organiser_id == player_id)


def count_entered(connection: Connection, player_id: str, besides_series: str) -> int:
    return _count_series(connection, _is_in(player_id), tournaments.c.series != besides_series)


def count_as_a_guest(
    connection: Connection, bot_id: str, owner_id: str, besides_series: str
) -> int:
    is_other = (tournaments.c.organiser_id != owner_id) & (tournaments.c.series != besides_series)
    return _count_series(connection, _is_in(bot_id), is_other)


def entered(connection: Connection, player_id: str) -> list[str]:
    """Returns other organisers' unfinished ones that the player is in."""
    query = select(tournaments.c.id).where(tournaments.c.organiser_id != player_id)
    return list(connection.scalars(query.where(_is_in(player_id))))


def count_made_in_a_day(connection: Connection, player_id: str, now_ms: int) -> int:
    """Each run counts, but none that a wrong clock has dated in the future."""
    made = tournaments.c.created_ms.between(now_ms - DAY, now_ms + DAY)
    query = select(func.count()).where(tournaments.c.organiser_id == player_id, made)
    return connection.scalar(query) or 0


def touch(connection: Connection, player_id: str) -> None:
    """For an account that is closed or reopened, which changes how its tournaments read."""
    due = case((_IS_UNFINISHED, 0), else_=tournaments.c.due_ms)
    update = tournaments.update().where(concerns(player_id))
    connection.execute(update.values(version=tournaments.c.version + 1, due_ms=due))


def wake_unfinished(connection: Connection, player_id: str) -> None:
    update = tournaments.update().where(concerns(player_id), _IS_UNFINISHED)
    connection.execute(update.values(due_ms=0))


def wake_running(connection: Connection) -> None:
    """Makes each running tournament due, so that it deals at once the matches that Redis lacks."""
    connection.execute(tournaments.update().filter_by(status="running").values(due_ms=0))


def concerns(player_id: str) -> ColumnElement[bool]:
    """Picks the tournaments that the player organises, or is an entrant of."""
    return tournaments.c.id.in_(
        union(
            select(entrants.c.tournament_id).filter_by(player_id=player_id),
            select(tournaments.c.id).filter_by(organiser_id=player_id).correlate(None),
        )
    )


def _is_in(player_id: str) -> ColumnElement[bool]:
    joined = select(entrants.c.tournament_id).filter_by(player_id=player_id)
    is_in = tournaments.c.id.in_(joined.where(entrants.c.entry.in_(("joined", "absent"))))
    return _IS_UNFINISHED & is_in


def _count_series(connection: Connection, *which: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count(tournaments.c.series.distinct())).where(*which)) or 0
