import pytest
from sqlalchemy import func, select

from tachiai_matchmaker import admin
from tachiai_matchmaker.stores.sql import tables

DAY = 86_400


@pytest.fixture
def program(worker, ada, bob):
    """ada's, whose bot has a log."""
    program = worker.submit(ada, accept=["anyone"])
    worker.waiting_match(bob)
    worker.fail(*worker.turns())
    return program


def stored(server):
    with server.context.engine.connect() as connection:
        counts = (
            select(func.count()).select_from(it) for it in (tables.programs, tables.program_logs)
        )
        return [connection.scalar(count) for count in counts]


def is_online(anyone):
    return anyone.get("/v1/players/mybot")["online"]


def test_there_is_no_way_into_a_hosted_bots_account(server, anyone, program):
    for secret in ({"password": "correct horse"}, {"code": "0" * 32}):
        anyone.post("/v1/sessions", {"name": "mybot", **secret}, "unauthorized")
    anyone.post("/v1/players", {"name": "mybot"}, "name_taken", key="k" * 32)
    with pytest.raises(admin.AdminError, match="hosted bot"):
        admin.reset_token(server.settings, "mybot")
    with pytest.raises(admin.AdminError, match="hosted bot"):
        admin.reset_with_link(server.settings, "mybot", "http://tachiai")


def test_an_owners_bots_source_and_logs_go_with_its_account(
    worker, hall, server, ada, bob, program
):
    id = worker.waiting_match(bob)
    worker.decide(*worker.turns(), output="still live")
    worker.upload(ada, "unchecked")
    assert stored(server) == [2, 1]
    ada.delete("/v1/me", 204)
    assert stored(server) == [0, 0]
    hall.run_jobs()
    match = bob.match(id)
    assert match["result"] == {"winners": [match["seat"]], "reason": "resigned"}
    bot = match["players"][1 - match["seat"]]
    assert (bot["name"], bot["bot_version"]) == (None, None)
    assert worker.submit(bob)["status"] == "accepted"


@pytest.mark.slow
def test_a_banned_owners_bots_stop_and_come_back_with_it(worker, hall, server, ada, bob, program):
    id = worker.waiting_match(bob)
    run = hall.started([], "gauntlet", games=10, repeat="daily", entrants=["mybot", "greedy"])
    worker.upload(ada)
    admin.ban(server.settings, "ada")
    admin.unban(server.settings, "mybot")
    assert bob.match(id)["result"]["reason"] == "resigned"
    assert hall.read(run)["status"] == "finished"
    assert worker.turns(True) == worker.checks() == []
    assert not is_online(bob)
    bob.post("/v1/challenges", {"game": "sumo", "opponent": "mybot"}, "not_found")
    admin.unban(server.settings, "ada")
    assert (is_online(bob), len(worker.checks())) == (True, 1)
    assert len(hall.live(hall.read(run["next"], DAY))) == 8


def test_a_bot_that_is_banned_itself_stays_so_until_it_is_let_back(worker, server, ada, program):
    id = worker.waiting_match(ada)
    admin.ban(server.settings, "mybot")
    assert ada.match(id)["result"]["reason"] == "resigned"
    admin.ban(server.settings, "ada")
    admin.unban(server.settings, "ada")
    assert not is_online(ada)
    worker.upload(ada, expect="forbidden")
    admin.unban(server.settings, "mybot")
    assert is_online(ada)


@pytest.mark.parametrize(("name", "profile"), [("ada", 404), ("mybot", 200)])
def test_a_purge_takes_programs_and_logs(server, anyone, program, name, profile):
    assert admin.purge(server.settings, name)[1]["programs"] == 1
    assert stored(server) == [0, 0]
    assert not anyone.get("/v1/players/mybot", profile).get("online")
