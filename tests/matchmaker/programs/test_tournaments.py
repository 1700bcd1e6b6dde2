import pytest

from tachiai_matchmaker.tournaments import hosted_entrants
from tests.matchmaker.programs.worker import SHORT

DAY = 86_400
PAIR = {"entrants": ["mybot", "greedy"]}


def standing(tournament, name="mybot"):
    return next(row for row in tournament["standings"] if row["name"] == name)


def test_a_gauntlet_is_played_with_nothing_connected_and_no_turn_waits_for_the_poll(worker, hall):
    program = worker.submit(hall.boss)
    made = hall.started([], "gauntlet", games=2, **PAIR, **SHORT)
    worker.play_all()
    ended = hall.read(made)
    assert ended["status"] == "finished"
    assert (standing(ended)["games"], standing(ended)["bot_version"]) == (2, program["version"])


@pytest.mark.slow
def test_a_run_keeps_its_program_and_the_next_takes_the_newest_and_is_tested(worker, hall):
    versions = [worker.submit(hall.boss)["version"]]
    run = hall.started([], "gauntlet", games=20, repeat="daily", **PAIR)
    versions.append(worker.submit(hall.boss)["version"])
    first = hall.play_out(run, loser=min)
    second = hall.play_out(hall.read(first["next"], DAY), loser=max)
    assert [standing(it)["bot_version"] for it in (first, second)] == versions
    assert [it["bot"] for it in second["regressions"]] == ["mybot"]
    results = hall.boss.get("/v1/players/mybot")["versions"]
    assert {it["bot_version"]: it["wins"] for it in results} == {versions[0]: 20, versions[1]: 0}


def test_a_repeat_whose_only_account_is_a_hosted_bot_goes_on(worker, hall):
    worker.submit(hall.boss)
    run = hall.started([], "gauntlet", games=1, repeat="daily", **PAIR)
    for _ in range(5):
        run = hall.read(hall.play_out(run)["next"], DAY)
    assert run["status"] == "running"


def test_a_tournament_lists_a_bots_losses_with_its_faults_first(worker, hall):
    worker.submit(hall.boss)
    run = hall.started([], "gauntlet", games=12, **PAIR)
    failed = worker.fail(worker.first_turn())["id"]
    (losses,) = hall.play_out(run)["losses"]
    assert (losses["player"]["name"], losses["count"], losses["faults"]) == ("mybot", 12, 1)
    assert [it["fault"] for it in losses["matches"]] == ["raised"] + [None] * 9
    first = losses["matches"][0]
    assert (first["id"], first["opponent"]["name"]) == (failed, "greedy")


def test_a_bot_is_in_only_so_many_tournaments_of_those_it_accepts(worker, hall, ada, monkeypatch):
    monkeypatch.setattr(hosted_entrants, "MOST_AS_A_GUEST", 1)
    worker.submit(ada)
    assert hall.create("gauntlet", "bot_declines", **PAIR)["reason"] == "not_accepted"
    worker.submit(ada, accept=["boss"])
    assert hall.create("gauntlet", "bot_declines", game="face-to-face", **PAIR)["reason"] == "game"
    made = hall.create("gauntlet", **PAIR)
    assert standing(hall.read(made))["entry"] == "joined"
    assert hall.create("gauntlet", "bot_declines", **PAIR)["reason"] == "busy"
    hall.create("gauntlet", by=ada, **PAIR)
    worker.submit(ada, accept=[])
    assert [row["name"] for row in hall.read(made)["standings"]] == ["greedy"]


def test_a_bot_is_brought_in_only_while_it_accepts_and_its_refusal_shows(worker, hall, ada):
    worker.submit(ada)
    run = hall.create("round-robin", entrants=["greedy", "random"], repeat="daily", games=20)
    assert hall.invite(run, "mybot", "bot_declines")["reason"] == "not_accepted"
    worker.submit(ada, accept=["boss"])
    assert standing(hall.invite(run, "mybot"))["entry"] == "joined"
    worker.submit(ada, accept=[])
    assert [(it["name"], it["reason"]) for it in hall.read(run)["declined"]] == [
        ("mybot", "not_accepted")
    ]
    hall.remove(run, "mybot")
    hall.invite(run, "mybot", "bot_declines")
    started = hall.boss.post(f"/v1/tournaments/{run['id']}/start")
    program = worker.submit(ada, accept=["boss"])
    assert standing(hall.invite(run, "mybot"))["entry"] == "joined"
    assert standing(hall.read(started["next"]))["entry"] == "joined"
    worker.submit(ada)
    ada.delete(f"/v1/programs/{program['id']}", 204)
    assert hall.invite(run, "mybot", "bot_declines")["reason"] == "offline"


def test_a_removed_bot_stays_out(worker, hall):
    worker.submit(hall.boss)
    made = hall.create("round-robin", **PAIR)
    hall.boss.delete(f"/v1/tournaments/{made['id']}/entrants/mybot")
    worker.submit(hall.boss)
    assert [row["name"] for row in hall.read(made)["standings"]] == ["greedy"]


def test_deleting_its_program_withdraws_a_bot_from_that_run_alone(worker, hall):
    first = worker.submit(hall.boss)
    run = hall.started([], "gauntlet", games=10, repeat="daily", **PAIR)
    second = worker.submit(hall.boss)
    hall.boss.delete(f"/v1/programs/{first['id']}", 204)
    ended = hall.read(run)
    assert (ended["status"], ended["regressions"]) == ("finished", [])
    assert (standing(ended)["entry"], standing(ended)["elo"]) == ("left", None)
    following = hall.play_out(hall.read(run["next"], DAY))
    assert standing(following)["bot_version"] == second["version"]


@pytest.mark.slow
def test_with_hosting_off_a_run_ends_unscored_and_a_later_one_is_played(worker, hall):
    worker.submit(hall.boss)
    first = hall.play_out(hall.started([], "gauntlet", games=20, repeat="daily", **PAIR), min)
    second = hall.read(first["next"], DAY)
    worker.switch(hosting=False)
    worker.play_all()
    worker.turns(poll=True)
    second = hall.read(second)
    assert (second["status"], second["regressions"]) == ("finished", [])
    assert second["progress"]["unscored"] == 20
    assert [row["points"] for row in second["standings"]] == [0, 0]
    hall.read(second["next"], DAY)
    third = hall.read(second["next"], 61)
    assert third["stop_reason"] == "too_few_entrants"
    worker.switch(hosting=True)
    assert standing(hall.play_out(hall.read(third["next"], DAY)))["games"] == 20


def test_after_a_loss_of_redis_a_run_goes_on_with_its_program(worker, hall, server):
    program = worker.submit(hall.boss)
    run = hall.started([], "gauntlet", games=2, **PAIR)
    worker.first_turn()
    worker.submit(hall.boss)
    server.redis.flushall()
    hall.read(run, 31)
    assert worker.first_turn()["program"] == program["id"]
    assert hall.play_out(run)["status"] == "finished"
