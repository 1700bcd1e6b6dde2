import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tachiai_bots import quotas
from tachiai_bots.runs import budget, leases, lifecycle, queries, worker
from tachiai_bots.tables import simulations
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_shared.storage.sql import writing
from tests.bots.simulating import duel, post, start, token, work_until_idle
from tests.harness.costly_rulesets import ENDLESS
from tests.harness.waiting import wait_until
from tests.lab.runs import report_of


def start_owned(engine, plan):
    with writing(engine) as connection:
        return lifecycle.begin(connection, plan, owner="ada")


def endless_duel():
    return duel_plan("sumo", ["steady", "steady"], ruleset=ENDLESS, games=4)


def used(engine, id, column):
    with engine.connect() as connection:
        return connection.scalar(select(simulations.c[column]).where(simulations.c.id == id))


def test_the_estimate_sees_how_long_the_cards_make_a_game(api):
    refusal = post(api, bots=["steady", "steady"], ruleset=ENDLESS, games=22_000)
    assert refusal.json["limit"] == "simulation_size"
    assert 0 < refusal.json["max_games"] < 4000
    assert "last too long" in post(api, bots=["master"] * 2, ruleset=ENDLESS).json["detail"]


def test_a_run_at_its_budget_reports_the_games_that_it_has(engine, monkeypatch):
    id, unbounded = start_owned(engine, duel(40)), start(engine, duel(40))
    monkeypatch.setattr(budget, "MAX_SECONDS", 1e-9)
    work_until_idle(engine)
    run = queries.simulation(engine, id)
    assert (run["status"], run["progress"]) == ("finished", {"done": 2, "total": 40})
    assert (run["report"]["games"], run["report"]["stopped"]) == (2, {"games_asked": 40})
    assert queries.simulation(engine, unbounded)["report"]["games"] == 40


def test_a_playtest_that_is_cut_short_has_every_ruleset_on_the_same_deals(engine, monkeypatch):
    def plan(games):
        rulesets = ["standard", "overtime"]
        return playtest_plan("sumo", rulesets, bots=["random"], games=games, seed="cut")

    id = start_owned(engine, plan(16))
    for _ in range(6):
        worker.work(engine)
    monkeypatch.setattr(budget, "MAX_RESULT_BYTES", used(engine, id, "result_bytes") + 1)
    work_until_idle(engine)
    found = queries.simulation(engine, id)["report"]["results"]
    assert [row["metrics"] for row in found] == [
        row["metrics"] for row in report_of(plan(3))["results"]
    ]


@pytest.mark.parametrize("limit", ["MAX_SECONDS", "MAX_CHUNK_SECONDS"])
def test_a_game_that_outlasts_the_budget_is_stopped(engine, monkeypatch, limit):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 0.4)
    monkeypatch.setattr(budget, limit, 0.1)
    id = start_owned(engine, endless_duel())
    work_until_idle(engine)
    run = queries.simulation(engine, id)
    assert (run["status"], run["progress"]["done"]) == ("failed", 0)
    assert "last too long" in run["error"]


def test_a_cancel_frees_a_worker_in_the_middle_of_a_game(engine):
    id = start_owned(engine, endless_duel())
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(worker.work, engine)
        wait_until(lambda: queries.simulation(engine, id)["status"] == "running")
        with writing(engine) as connection:
            lifecycle.end(connection, id, "cancelled")
        cancelled_at = time.process_time()
        playing.result(timeout=60)
    assert time.process_time() - cancelled_at < 5


def test_stored_runs_count_by_their_bytes_until_they_are_forgotten(api, engine, monkeypatch):
    first = post(api).json["id"]
    plan_alone = used(engine, first, "stored_bytes")
    work_until_idle(engine)
    assert used(engine, first, "stored_bytes") > 10 * plan_alone > 0
    monkeypatch.setattr(quotas.RUN_BYTES, "limits", (9 * 2**10, 2**30, 2**30))
    assert post(api).json["limit"] == "simulation_bytes"
    assert post(api, "bob").status_code == 202
    path = f"/v1/simulations/{first}"
    assert api.delete(f"{path}?forget=true", headers=token("bob")).status_code == 403
    assert api.delete(f"{path}?forget=true", headers=token("ada")).status_code == 200
    assert api.get(path).status_code == 404
    assert post(api).status_code == 202
