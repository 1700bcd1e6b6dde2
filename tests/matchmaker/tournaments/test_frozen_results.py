"""The revision that stores the results of release 0.2.0's tournaments."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from sqlalchemy import column, table

from tachiai_matchmaker.model.tournament import Fixture
from tachiai_matchmaker.stores.sql import erasures, migrations, tournaments
from tachiai_matchmaker.tournaments import report, views
from tachiai_shared.storage.migrations import migrate
from tachiai_shared.storage.sql import create_engine, writing
from tests.matchmaker.tournaments.on_paper import tournament_of
from tests.matchmaker.tournaments.test_tiebreaks import SWISS, SWISS_ANSWERS, from_table


def insert(connection, name, row):
    connection.execute(table(f"matchmaker_{name}", *map(column, row)).insert(), row)


def store_as_released(connection, id, status, tournament):
    conditions = asdict(tournament.conditions)
    del conditions["time_zone"]
    details = {"starts_ms": None, "delay": None, "round": tournament.round}
    row = {"id": id, "series": id, "run": 1, "organiser_id": "1", "status": status, "public": True}
    row |= {"version": 7, "created_ms": 0, "format": 1, "conditions": json.dumps(conditions)}
    insert(connection, "tournaments", row | {"details": json.dumps(details)})
    for place, player in enumerate(tournament.entrants):
        row = {"player_id": player, "place": place, "entry": "joined", "concurrency": 1}
        insert(connection, "entrants", row | {"tournament_id": id, "named": False, "rested_ms": 0})
    for fixture in tournament.fixtures:
        row = {name: value for name, value in asdict(fixture).items() if name != "fault"}
        insert(connection, "fixtures", row | {"tournament_id": id})


def played(system, ids, games, *fixtures):
    tournament = tournament_of(system, ids, games)
    tournament.round = 1
    for number, (first, second, progress, *points) in enumerate(fixtures):
        fixture = Fixture(number, 1, first, second, progress, 1, f"m{number}", *points)
        tournament.fixtures.append(fixture)
    return tournament


@pytest.fixture(scope="module")
def read(module_database_url):
    """Reads one of these tournaments, which were stored before the revision."""
    bye = played("swiss", "123", 4, *[("1", "2", "played", 0.5, 0.5)] * 4, ("3", None, "bye", 1, 0))
    stalled = played("gauntlet", "12", 2, ("1", "2", "played", 1, 0), ("2", "1", "timeout", 1, 0))
    left = played("gauntlet", "12", 2, ("1", "2", "forfeit", 0, 1), ("2", "1", "forfeit", 1, 0))
    stored = {
        "published": ("finished", from_table("swiss", 16, SWISS)),
        "bye": ("cancelled", bye),
        "running bye": ("running", bye),
        "stalled": ("finished", stalled),
        "running left": ("running", left),
        "never started": ("cancelled", tournament_of("swiss", ["2", "16", "p_house_greedy", "1"])),
    }
    engine = create_engine(module_database_url, 60)
    with writing(engine) as connection:
        migrate(connection, Path(migrations.__path__[0]), migrations.VERSION_TABLE, "0003")
        for id in map(str, range(1, 17)):
            name, standing = (None, "deleted") if id == "16" else (f"p{id}", "active")
            row = {"id": id, "name": name, "bot": True, "standing": standing, "created_ms": 0}
            insert(connection, "players", row)
        for id, (status, tournament) in stored.items():
            store_as_released(connection, id, status, tournament)
        row = {"id": "m0", "game": "sumo", "status": "finished", "public": True, "rated": False}
        row |= {"created_us": 0, "finished_ms": 0, "format": 1, "transcript": b""}
        insert(connection, "matches", row | {"summary": '{"result": {"reason": "resigned"}}'})
    migrations.upgrade(module_database_url)
    yield lambda id: tournaments.read(engine, id)
    engine.dispose()


def standings(tournament, *fields):
    rows = views.tournament_json(tournament, [])["standings"]
    return [tuple(row[field] for field in fields) for row in rows]


def test_a_finished_swiss_keeps_the_tiebreaks_of_2023(read):
    rows = standings(read("published"), "id", "points", "tiebreaks")
    found = [(int(id), (points, *tiebreaks.values())) for id, points, tiebreaks in rows]
    assert found == list(SWISS_ANSWERS.items())
    assert (read("published").scoring, read("published").version) == (1, 7)


def test_a_deleted_account_keeps_its_place_and_has_no_row_where_it_had_none(read):
    assert (5, None, "left") in standings(read("published"), "rank", "name", "entry")
    assert standings(read("never started"), "name") == [("p2",), ("greedy",), ("p1",)]


def test_an_account_that_a_release_deleted_is_queued_to_be_erased(read, module_database_url):
    engine = create_engine(module_database_url, 60)
    with engine.connect() as connection:
        assert erasures.waiting(connection, 9) == ["16"]
    engine.dispose()


def test_an_ended_swiss_keeps_its_bye_and_its_order_and_a_running_one_is_scored_anew(read):
    fields = ("rank", "id", "points")
    assert standings(read("bye"), *fields) == [(1, "1", 2), (2, "2", 2), (3, "3", 1)]
    assert standings(read("running bye"), *fields) == [(1, "3", 4), (2, "1", 2), (2, "2", 2)]
    assert read("running bye").scoring == 2


def test_a_finished_gauntlet_keeps_its_cross_table(read):
    assert "100%<small>1–0</small>" in report.page(read("stalled"), [], "en").decode()
    assert standings(read("stalled"), "timeouts", "unreliable") == [(1, False), (0, False)]


def test_in_a_running_gauntlet_a_match_that_was_left_becomes_a_loss(read):
    assert [it.progress for it in read("running left").fixtures] == ["abandoned", "forfeit"]
