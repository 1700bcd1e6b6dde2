"""Games from other packages in the server's runs: they work, and one that fails does so alone."""

from datetime import date
from random import Random

import pytest

from tachiai_bots.api.schemas import Simulation
from tachiai_bots.runs import queries
from tachiai_bots.runs.worker import work
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.league.nightly import nightly_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES
from tests.bots.simulating import start, token, work_until_idle
from tests.harness.http_player import HttpPlayer
from tests.harness.outside_games import game_module, register
from tests.harness.waiting import wait_until

PLAYTEST = {"kind": "playtest", "rulesets": ["standard"], "bots": ["random"], "games": 4}


def with_parts(monkeypatch, id, **parts):
    return register(monkeypatch, game_module("trial_games").variant(id, parts=parts))


def review(api, game, actions):
    state, rng, played = game.new("s"), Random(0), []
    while len(played) < actions:
        played.append(rng.choice(state.legal_actions()))
        state.apply(played[-1])
    players = [{"name": f"p{seat}"} for seat in range(game.seats)]
    result = game.result_on_leaving(0, "resigned")
    record = make_record(game.id, "standard", "s", players, played, result)
    return api.post("/v1/reviews", json={"record": record}, headers=token("ada"))


def duel_of(game, bot="random"):
    return duel_plan(game, [bot, "random"], games=4)


def test_a_game_that_raises_fails_its_run_at_the_first_attempt_and_no_other(engine, monkeypatch):
    register(monkeypatch, "brittle")
    id, other = start(engine, duel_of("brittle")), start(engine, duel_of("sumo"))
    work(engine)
    run = queries.simulation(engine, id)
    assert run["status"] == "failed"
    assert run["error"] == "The game brittle failed while applying an action."
    work_until_idle(engine)
    assert queries.simulation(engine, other)["status"] == "finished"


def test_a_game_whose_own_bot_raises_is_named(engine, monkeypatch):
    with_parts(monkeypatch, "clumsy", greedy=lambda *_: 1 / 0)
    id = start(engine, duel_of("clumsy", "greedy"))
    work(engine)
    assert queries.simulation(engine, id)["error"].startswith("The game clumsy failed while")


def test_runs_of_a_game_that_is_no_longer_installed_are_shown_and_end(api, engine):
    with pytest.MonkeyPatch.context() as installed:
        game = register(installed, "kuhn-poker")
        plan = playtest_plan(game.id, ["standard"], bots=["random"], games=2)
        finished = start(engine, plan)
        work_until_idle(engine)
        waiting, reviewed = start(engine, plan), review(api, game, 1).headers["Location"]
    assert api.get(f"/v1/simulations/{waiting}").json["status"] == "queued"
    work_until_idle(engine)
    listed = {run["id"]: run["error"] for run in api.get("/v1/simulations").json["items"]}
    gone = "The game kuhn-poker failed while loading."
    assert (listed, api.get(reviewed).json["error"]) == ({finished: None, waiting: gone}, gone)
    assert api.get(f"/v1/simulations/{finished}").json["under_test"] == "standard"
    assert "Kuhn poker" in api.get(f"/v1/simulations/{finished}/report.html").text


def test_a_night_leaves_out_the_games_that_fail_and_those_that_it_cannot_play(
    api, engine, monkeypatch
):
    for id in ("kuhn-poker", "brittle", "high-card", "rated-kuhn"):
        register(monkeypatch, id)
    with_parts(monkeypatch, "unmeasured", measure="no_such_module:Measure")
    plan = nightly_plan(date(2027, 1, 1))
    assert {part["game"] for part in plan["parts"]} == GAMES.keys() - {"high-card", "unmeasured"}
    plan["parts"] = [duel_of(id) for id in ("brittle", "kuhn-poker", "rated-kuhn", "sumo")]
    id = start(engine, plan)
    monkeypatch.delitem(GAMES._loaded[0], "rated-kuhn")
    work_until_idle(engine)
    run = api.get(f"/v1/simulations/{id}").json
    assert Simulation().validate(run) == {}
    assert [duel["game"] for duel in run["report"]["duels"]] == ["kuhn-poker", "sumo"]
    assert {found["game"]: found["error"] for found in run["report"]["failures"]} == {
        "unmeasured": "The game unmeasured failed while loading its part 'measure'.",
        "brittle": "The game brittle failed while applying an action.",
        "rated-kuhn": "The game rated-kuhn failed while loading.",
    }


def test_a_game_of_three_sides_is_reviewed(api, engine, monkeypatch):
    location = review(api, register(monkeypatch, "high-card"), 1).headers["Location"]
    work_until_idle(engine)
    assert api.get(location).json["status"] == "finished"


def test_the_house_bots_have_only_the_ratings_that_a_game_states(api, monkeypatch):
    register(monkeypatch, "kuhn-poker")
    register(monkeypatch, "rated-kuhn")
    bots = api.get("/v1/bots").json["items"]
    assert all("kuhn-poker" in bot["games"] and "kuhn-poker" not in bot["ratings"] for bot in bots)
    assert [bot["ratings"].get("rated-kuhn") for bot in bots] == [1000, 1100, 1150, None]


@pytest.mark.slow
def test_a_whole_server_runs_a_duel_a_playtest_a_house_bot_and_a_review(up_with_games):
    player = HttpPlayer(up_with_games.url)
    id = player.post("/v1/matches", game="kuhn-poker", bot="master")["id"]
    while (match := player.await_turn(id))["status"] == "live":
        player.act(match)
    assert match["result"]["reason"] in ("more_chips", "level_chips")

    def finished(path, **request):
        id = player.post(path, **request)["id"]
        wait_until(lambda: player.get(f"{path}/{id}")["finished_at"], "the run's end")
        return player.get(f"{path}/{id}")["report"]

    simulations, duel = "/v1/simulations", {"kind": "duel", "bots": ["greedy", "random"]}
    assert finished(simulations, game="kuhn-poker", games=4, **duel)["games"] == 4
    assert finished(simulations, game="kuhn-poker", **PLAYTEST)["results"][0]["games"] == 4
    assert len(finished("/v1/reviews", match=match["id"])["decisions"]) >= 12
    balance = {"game": "kuhn-poker", "kind": "balance", "goals": ["skill_gap>=now"]}
    assert player.send("POST", simulations, balance).json()["errors"] == {
        "game": ["Kuhn poker has no rules that a balance search can change."]
    }
