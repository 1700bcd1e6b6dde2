"""A match that is taken up from another says so, and counts in nobody's results."""

import json
from dataclasses import replace

import pytest
import sqlalchemy

from tachiai_cli.commands.replay import replay
from tachiai_cli.commands.review import review_record
from tachiai_matchmaker.lobby import practice
from tachiai_matchmaker.model import deals
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.stores.sql import migrations, tables
from tachiai_shared.games import InvalidInput, records
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.storage import sql
from tachiai_shared.storage.migrations import migrate
from tests.matchmaker.driving import challenge, contest, verified_record
from tests.matchmaker.test_filters import arrange, exported, ids

PRACTICE = {"game": "sumo", "bot": "master"}


@pytest.fixture
def robot(anyone):
    robot = anyone.sign_up("robot", bot=True)
    robot.call("PATCH", "/v1/me", {"bot_version": "v1"})
    return robot


@pytest.fixture
def earlier(ada, bob):
    """A fixed deal, since some others leave no choice of action where the tests take it up."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deals, "new_seed", lambda: "earlier")
        id = challenge(ada, bob)
    return contest(id, ada, bob)["id"]


def take_up(player, match, index, **options):
    return player.post(
        "/v1/matches", PRACTICE | {"from": {"match": match, "index": index}}, **options
    )


def beat_the_house(server, match):
    server.context.matches.resign(match["id"], 1 - match["seat"])
    server.settle()
    return match["id"]


def test_it_says_from_and_only_its_player_finds_it_in_a_list(server, anyone, robot, earlier):
    moment = {"match": earlier, "index": 7}
    match = take_up(robot, earlier, 7, key="once")
    id = match["id"]
    take_up(robot, earlier, 6, key="once", expect=422)
    assert match["from"] == robot.get("/v1/me")["matches"][0]["from"] == moment
    for _stage in ("live", "settled"):
        assert anyone.match(id)["from"] == moment
        assert ids(robot, "player=robot") == [id]
        assert ids(anyone, "") == ids(robot, "") == [earlier]
        for query in ("player=master", "player=robot", "player=master&opponent=robot"):
            assert ids(anyone, query) == exported(anyone, query) == []
        assert ids(robot, "opponent=master") == exported(robot, "opponent=master") == []
        beat_the_house(server, match)
    assert anyone.get("/v1/players/robot")["versions"] == []
    assert verified_record(anyone, id)["from"] == moment
    assert [line["from"] for line in exported(robot, "player=robot")] == [moment]
    assert anyone.match(earlier)["from"] is None
    assert "from" not in verified_record(anyone, earlier)


def test_the_commands_that_read_its_record_say_so(server, robot, earlier, tmp_path, capsys):
    record = verified_record(robot, beat_the_house(server, take_up(robot, earlier, 2)))
    (file := tmp_path / "record.json").write_text(json.dumps(record))
    for command in (replay, review_record):
        command(file)
        assert f"taken up from {earlier} after 2 actions" in capsys.readouterr().out
    with pytest.raises(InvalidInput, match=r"from\.index"):
        records.replay(GAMES["sumo"], record | {"from": {"match": earlier, "index": "2"}})


def migrated(server, database_url):
    """Copies the server's rows to the tables of revision 0004, and returns them once upgraded."""
    engine = sql.create_engine(database_url, 60)
    with server.context.engine.connect() as source, sql.writing(engine) as connection:
        migrate(connection, migrations.SCHEMA.folder, migrations.VERSION_TABLE, "0004")
        for table_name in filter(sqlalchemy.inspect(connection).has_table, tables.metadata.tables):
            table = tables.metadata.tables[table_name]
            names = connection.execute(sqlalchemy.text(f"SELECT * FROM {table.name}")).keys()
            old = sqlalchemy.table(
                table.name, *(sqlalchemy.column(name, table.c[name].type) for name in names)
            )
            if rows := source.execute(old.select()).mappings().all():
                connection.execute(old.insert(), rows)
    migrations.upgrade(database_url)
    return engine


def test_the_migration_finds_those_that_were_stored_unmarked(
    server, monkeypatch, database_url, anyone, ada, bob, robot, earlier
):
    def unmarked(*job):
        dealt = run_aside(*job)
        return replace(dealt, terms=replace(dealt.terms, taken_from=None))

    monkeypatch.setattr(practice, "run_aside", unmarked)
    ordinary = robot.resign(robot.post("/v1/matches", PRACTICE)["id"])
    moved_on = take_up(robot, earlier, 4)
    played = verified_record(ada, earlier)["actions"][4]
    robot.act(moved_on, next(each for each in moved_on["legal_actions"] if each != played))
    origins = {beat_the_house(server, moved_on): (earlier, 4)}
    for version, match, index in [
        ("v1", earlier, 0),
        ("v2", earlier, 9),
        ("v2", moved_on["id"], 5),
    ]:
        robot.call("PATCH", "/v1/me", {"bot_version": version})
        origins[beat_the_house(server, take_up(robot, match, index))] = match, index
    dealt = arrange(server, ada, bob)
    twin = replace(dealt, terms=replace(dealt.terms, id=new_id("m")))
    server.context.matches.start_arranged(twin)
    paired = [ada.resign(each.terms.id)["id"] for each in (twin, dealt)]
    assert [each["games"] for each in anyone.get("/v1/players/robot")["versions"]] == [2, 3]

    monkeypatch.setattr(server.context, "engine", migrated(server, database_url))
    for id, (match, index) in origins.items():
        assert anyone.match(id)["from"] == {"match": match, "index": index}
    listed = [*paired, ordinary["id"], earlier]
    assert ids(anyone, "") == listed
    assert ids(anyone, f"player=master&finished_since={ordinary['finished_at']}") == [
        ordinary["id"]
    ]
    (left,) = anyone.get("/v1/players/robot")["versions"]
    assert (left["bot_version"], left["games"], left["losses"]) == ("v1", 1, 1)
    assert left["last_played_at"] == ordinary["finished_at"]
    server.context.engine.dispose()


def test_the_migration_mends_names_that_the_first_release_left(
    server, monkeypatch, database_url, anyone, ada, earlier
):
    with sql.writing(server.context.engine) as connection:
        connection.execute(tables.name_shapes.delete().filter_by(player_id=ada.id))
        deleted = {"name": None, "name_key": None, "standing": "deleted"}
        connection.execute(tables.players.update().filter_by(name="bob").values(deleted))

    monkeypatch.setattr(server.context, "engine", migrated(server, database_url))
    anyone.post("/v1/players", {"name": "\N{CYRILLIC SMALL LETTER A}da"}, "name_taken")
    anyone.sign_up("bob")
    server.context.engine.dispose()
