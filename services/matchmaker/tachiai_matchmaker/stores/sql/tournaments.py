"""Reads and writes one tournament, with its entrants and its fixtures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from operator import attrgetter
from typing import Any, Final

import orjson
from sqlalchemy import Connection, Engine, Row, Select, Table, select, text

from tachiai_matchmaker.model.match import Clock, Player, Summary
from tachiai_matchmaker.model.tournament import Conditions, Delay, Entrant, Fixture, Tournament
from tachiai_matchmaker.stores.sql import archive
from tachiai_matchmaker.stores.sql.accounts import joined_player
from tachiai_matchmaker.stores.sql.tables import insert_unless_there, matches, players
from tachiai_matchmaker.stores.sql.tournament_tables import entrants, fixtures, tournaments
from tachiai_shared.games import Json

FORMAT: Final = 2

_DUE: Final = ("due_ms", "due_service_ms")
_COLUMNS: Final = ("id", "series", "run", "status", "version", "created_ms", *_DUE)
_APART: Final = ("organiser", "conditions", "results", "entrants", "fixtures", "is_partial")
_DETAILS: Final = [it.name for it in fields(Tournament) if it.name not in _COLUMNS + _APART]
_ENTRANT: Final = [it.name for it in fields(Entrant) if it.name != "player"]
_FIXTURE: Final = [it.name for it in fields(Fixture)]
_WAITING_AT_ONCE: Final = 32
#: Each statement has the database's short timeout, which 5,000 rows can outlast on a busy machine.
_WRITTEN_AT_ONCE: Final = 1000

#: A table's rows for one tournament: the values after `tournament_id`, by the first of them.
_Rows = dict[Any, tuple[Any, ...]]


class NoSuchTournament(Exception):
    pass


class Locked(Exception):
    """Another transaction holds the tournament, or has deleted it."""


def read(engine: Engine, id: str) -> Tournament:
    """As it was at one moment."""
    with engine.connect() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        return _load(connection, id)


def insert(connection: Connection, tournament: Tournament) -> bool:
    """Returns False if its id is taken."""
    conditions = tournament.conditions
    row = {name: getattr(tournament, name) for name in _COLUMNS} | _changeable(tournament)
    row |= {"organiser_id": tournament.organiser.id, "public": isinstance(conditions.ruleset, str)}
    row |= {"format": FORMAT}
    statement = insert_unless_there(connection, tournaments).returning(tournaments.c.id)
    if connection.scalar(statement, row) is None:
        return False
    _write_rows(connection, entrants, tournament.id, {}, _entrant_rows(tournament))
    return True


@contextmanager
def editing(
    connection: Connection, id: str, waits: bool = True, partly: bool = False
) -> Iterator[Tournament]:
    """Lock the tournament, and save what the block changes. A change raises its version.

    Of two runs of one series, lock the earlier first. Unless it `waits`, it raises `Locked`.
    With `partly`, a tournament in the middle of play comes partial.
    """
    this = tournaments.c.id == id
    locking = select(tournaments.c.id).where(this).with_for_update(skip_locked=not waits)
    if not (connection.execute(locking).all() or waits):
        raise Locked(id)
    tournament = _load(connection, id, partly)
    head, due = _changeable(tournament), _due(tournament)
    old_entrants, old_fixtures = _entrant_rows(tournament), _fixture_rows(tournament)
    yield tournament
    changed = _write_rows(connection, entrants, id, old_entrants, _entrant_rows(tournament))
    changed |= _write_rows(connection, fixtures, id, old_fixtures, _fixture_rows(tournament))
    new_head = _changeable(tournament)
    changed |= new_head != head
    if changed or due != _due(tournament):
        tournament.version += changed
        values = {name: value for name, value in new_head.items() if value != head[name]}
        values |= _due(tournament) | {"version": tournament.version}
        connection.execute(tournaments.update().where(this), values)


def first_waiting(
    connection: Connection, id: str, player_ids: list[str], besides: list[int]
) -> list[Fixture]:
    """Returns the first few waiting fixtures among those players, besides those numbers."""
    query = _fixtures_of(id).where(
        fixtures.c.progress == "waiting",
        fixtures.c.first.in_(player_ids),
        fixtures.c.second.in_(player_ids),
        fixtures.c.number.not_in(besides),
    )
    rows = connection.execute(query.order_by(fixtures.c.number).limit(_WAITING_AT_ONCE))
    return [Fixture(*values) for values in rows]


def confirm_started(connection: Connection, id: str, match_ids: list[str]) -> None:
    """Mark as live the fixtures of these matches, which now exist."""
    raised = tournaments.update().values(version=tournaments.c.version + 1)
    connection.execute(raised.filter_by(id=id))
    started = fixtures.update().filter_by(tournament_id=id, progress="starting")
    connection.execute(started.where(fixtures.c.match.in_(match_ids)).values(progress="live"))


def settled_matches(connection: Connection, ids: list[str]) -> list[Summary]:
    return archive.summaries(connection, matches.c.id.in_(ids)) if ids else []


def heads() -> Select[Any]:
    """A query for `from_head`."""
    columns = [column for column in tournaments.c if column.name not in ("duels", "results")]
    return select(*columns, players.c.name, players.c.bot).join(
        players, players.c.id == tournaments.c.organiser_id
    )


def from_head(row: Row[Any]) -> Tournament:
    """A tournament without its entrants, its fixtures and its results."""
    if row.format > FORMAT:
        raise ValueError(f"Tournament {row.id} was stored by a later release.")
    conditions, details = orjson.loads(row.conditions), orjson.loads(row.details)
    return Tournament(
        organiser=Player(row.organiser_id, row.name, row.bot),
        conditions=Conditions(**conditions | {"clock": Clock(**conditions["clock"])}),
        **{name: getattr(row, name) for name in _COLUMNS},
        **details | {"delay": details["delay"] and Delay(**details["delay"])},
    )


def _load(connection: Connection, id: str, partly: bool = False) -> Tournament:
    query = heads().add_columns(tournaments.c.results).where(tournaments.c.id == id)
    if (row := connection.execute(query).first()) is None:
        raise NoSuchTournament(id)
    tournament = from_head(row)
    tournament.results = row.results and orjson.loads(row.results)
    # Names are joined in, never copied, so that a deleted account's name is gone everywhere.
    whose = (entrants.c.player_id, players.c.name, players.c.bot, players.c.standing)
    entered = (
        select(*whose, *(entrants.c[name] for name in _ENTRANT))
        .outerjoin(players, players.c.id == entrants.c.player_id)
        .where(entrants.c.tournament_id == id)
        .order_by(entrants.c.place)
    )
    for player_id, name, bot, account, *values in connection.execute(entered).all():
        entrant = Entrant(joined_player(player_id, name, bot), *values)
        if not entrant.player.house_bot and account != "active":
            entrant.entry = "left"
        tournament.entrants[player_id] = entrant
    listed = _fixtures_of(id)
    is_in_play = tournament.status == "running" and not (tournament.is_over or tournament.delay)
    if partly and is_in_play and tournament.due_ms is None:
        tournament.is_partial = True
        wanted = ["starting", "live"] + ["waiting"] * tournament.conditions.is_swiss
        listed = listed.where(fixtures.c.progress.in_(wanted))
    # Sorted here: asked for the order, a database would go through all the fixtures for it.
    tournament.fixtures = [Fixture(*values) for values in connection.execute(listed).all()]
    tournament.fixtures.sort(key=attrgetter("number"))
    return tournament


def _fixtures_of(id: str) -> Select[*tuple[Any, ...]]:
    return select(*(fixtures.c[name] for name in _FIXTURE)).filter_by(tournament_id=id)


def _changeable(tournament: Tournament) -> Json:
    details = {name: getattr(tournament, name) for name in _DETAILS}
    return {
        "status": tournament.status,
        "conditions": orjson.dumps(tournament.conditions).decode(),
        "details": orjson.dumps(details).decode(),
        "results": tournament.results and orjson.dumps(tournament.results).decode(),
    }


def _due(tournament: Tournament) -> Json:
    return {name: getattr(tournament, name) for name in _DUE}


def _entrant_rows(tournament: Tournament) -> _Rows:
    values = attrgetter("player.id", *_ENTRANT)
    return {id: values(entrant) for id, entrant in tournament.entrants.items()}


def _fixture_rows(tournament: Tournament) -> _Rows:
    return {row[0]: row for row in map(attrgetter(*_FIXTURE), tournament.fixtures)}


def _write_rows(connection: Connection, table: Table, id: str, old: _Rows, new: _Rows) -> bool:
    """Write the differences. Returns whether there were any."""
    if old == new:
        return False
    names = ["player_id", *_ENTRANT] if table is entrants else _FIXTURE
    if gone := old.keys() - new.keys():
        delete = table.delete().filter_by(tournament_id=id)
        connection.execute(delete.where(table.c[names[0]].in_(gone)))
    rows = [
        dict(zip(names, values, strict=True), tournament_id=id)
        for key, values in new.items()
        if values != old.get(key)
    ]
    for start in range(0, len(rows), _WRITTEN_AT_ONCE):
        _insert_or_replace(connection, table, rows[start : start + _WRITTEN_AT_ONCE])
    return True


def _insert_or_replace(connection: Connection, table: Table, rows: list[Json]) -> None:
    """PostgreSQL gets them as one value, since its driver takes far longer over each row."""
    if connection.dialect.name == "sqlite":
        connection.execute(table.insert().prefix_with("OR REPLACE"), rows)
        return
    replaced = (f'"{it.name}" = excluded."{it.name}"' for it in table.c if not it.primary_key)
    statement = (
        f"INSERT INTO {table.name} SELECT * FROM json_populate_recordset(NULL::{table.name}, :rows)"
        f" ON CONFLICT ({', '.join(table.primary_key.columns.keys())})"
        f" DO UPDATE SET {', '.join(replaced)}"
    )
    connection.execute(text(statement), {"rows": orjson.dumps(rows).decode()})
