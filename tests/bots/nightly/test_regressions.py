from datetime import date

import numpy as np
import pytest
from structlog.testing import capture_logs

from tachiai_bots.api.schemas import Simulation
from tachiai_bots.lab.plans import duel_plan, playtest_plan
from tachiai_bots.nightly import regressions as module
from tachiai_bots.nightly.plan import nightly_plan
from tachiai_bots.nightly.regressions import chance_of_so_low, regressions
from tachiai_bots.runs import working
from tachiai_bots.strategies.sumo import steady
from tachiai_shared.logs import get_logger
from tests.bots.simulating import start, work_until_idle

USUAL, POOR = [5, 0, 30, 0, 65], [30, 0, 40, 0, 30]


def duel(pentanomial, versions=("1", "1")):
    return {
        "game": "sumo",
        "bots": ["master", "steady"],
        "bot_versions": dict(zip(["master", "steady"], versions, strict=True)),
        "games": 2 * sum(pentanomial),
        "pentanomial": list(pentanomial),
    }


def flagged_on_last(*duels):
    nights = []
    for one in duels:
        nights.append({"duels": [one], "regressions": regressions([one], nights)})
    return [found["bot"] for found in nights[-1]["regressions"]]


def test_the_bot_whose_score_fell_is_flagged_but_not_on_the_first_night():
    assert flagged_on_last(duel(POOR)) == []
    assert flagged_on_last(duel(USUAL), duel(POOR)) == ["master"]
    assert flagged_on_last(duel(POOR), duel(USUAL)) == ["steady"]


def test_a_new_version_is_flagged_if_it_is_worse_and_flags_no_other_if_it_is_better():
    assert flagged_on_last(duel(USUAL), duel(POOR, ("2", "1"))) == ["master"]
    assert flagged_on_last(duel(USUAL), duel(POOR, ("1", "2"))) == []


def test_a_lasting_weakness_does_not_become_the_baseline():
    assert flagged_on_last(duel(USUAL), *[duel(POOR)] * 5) == ["master"]


def test_the_first_game_that_a_bot_ever_loses_is_no_alarm():
    assert chance_of_so_low([0, 0, 1, 0, 49], [0, 0, 0, 0, 700]) == pytest.approx(
        50 / 750, rel=0.05
    )


@pytest.mark.parametrize("odds", [[0.05, 0, 0.3, 0, 0.65], [0, 0, 0.01, 0, 0.99]])
def test_unchanged_bots_are_flagged_as_rarely_as_promised(odds, monkeypatch):
    monkeypatch.setattr(module, "_SHUFFLES", 1000)
    rng = np.random.default_rng(1)
    nights = [[duel(rng.multinomial(n, odds).tolist()) for n in (400, 40)] for _ in range(500)]
    assert sum(bool(flagged_on_last(*pair)) for pair in nights) <= 500 * module.FALSE_ALARMS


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

    monkeypatch.setattr(working, "log", get_logger())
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
