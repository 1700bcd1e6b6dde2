from datetime import date

import pytest
from structlog.testing import capture_logs

from tachiai_bots.api.schemas import Simulation
from tachiai_bots.runs import worker
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.league.nightly import nightly_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_shared.logs import get_logger
from tachiai_sumo.bots import steady
from tests.bots.simulating import start, work_until_idle


@pytest.mark.slow
def test_a_bot_weakened_on_purpose_is_flagged_in_the_report_the_log_and_a_metric(
    api, engine, monkeypatch
):
    def run_night(day):
        plan = nightly_plan(date(2027, 1, day)) | {"seed": f"night {day}"}
        plan["parts"] = [
            duel_plan("sumo", ["steady", "random"], games=100, seed=plan["seed"]),
            playtest_plan("sumo", ["standard"], bots=["random"], games=2, seed=plan["seed"]),
        ]
        id = start(engine, plan)
        with capture_logs() as logged:
            work_until_idle(engine)
        run = api.get(f"/v1/simulations/{id}").json
        assert Simulation().validate(run) == {}
        warned = [entry["bot"] for entry in logged if entry["event"] == "bot_weakened"]
        return run["report"], warned, api.get("/metrics").text

    def careless(view, legal_actions, context, sound=steady.choose):
        if context.rng.random() < 0.85:
            return context.rng.choice(legal_actions)
        return sound(view, legal_actions, context)

    monkeypatch.setattr(worker, "log", get_logger())
    gauge = 'tachiai_nightly_bot_weakened{bot="steady",game="sumo"}'
    run_night(1)
    report, warned, metrics = run_night(2)
    assert (report["regressions"], warned) == ([], [])
    assert f"{gauge} 0.0" in metrics

    monkeypatch.setattr(steady, "choose", careless)
    report, warned, metrics = run_night(3)
    (found,) = report["regressions"]
    assert (found["bot"], found["opponent"], warned) == ("steady", "random", ["steady"])
    assert found["score"] == report["duels"][0]["score"] < found["baseline"]
    assert f"{gauge} 1.0" in metrics
    assert [night["date"] for night in report["history"]] == ["2027-01-01", "2027-01-02"]
