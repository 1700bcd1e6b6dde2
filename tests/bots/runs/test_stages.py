from tachiai_bots.api.schemas import Simulation
from tachiai_bots.runs import budget, leases, queries, worker
from tests.bots.simulating import let_leases_lapse, post, work_until_idle

BALANCE = {
    "kind": "balance",
    "ruleset": "standard+target=4",
    "goals": ["bouts_per_game<5"],
    "locks": ["cards"],
    "max_changes": 1,
    "bots": ["steady", "greedy"],
    "games": 1700,
}


def test_a_worker_that_comes_late_from_an_earlier_stage_changes_nothing(api, engine):
    id = post(api, **BALANCE).json["id"]
    earlier = []
    while lease := leases.take(engine):
        let_leases_lapse(engine)
        worker.fulfil(engine, lease)
        earlier.append(lease)
        worker.fulfil(engine, earlier[len(earlier) // 2])
    run = queries.simulation(engine, id)
    assert Simulation().validate(run) == {}
    (candidate,) = run["report"]["candidates"]
    assert (candidate["meets_goals"], "stopped" in run["report"]) == (True, False)
    assert run["progress"]["done"] == run["report"]["games"]


def test_a_search_that_is_cut_short_claims_nothing(api, engine, monkeypatch):
    monkeypatch.setattr(budget, "MAX_SECONDS", 1e-9)
    path = post(api, **BALANCE).headers["Location"]
    work_until_idle(engine)
    report = api.get(path).json["report"]
    assert (report["meets_goals"], report["stopped"]) == (False, {"games_asked": 1700})
    assert "when the search was stopped" in api.get(f"{path}/report.html").text
